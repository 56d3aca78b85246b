"use client";

import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";

export function MarkSeenButton({ until }: { until: string }): ReactNode {
  const [busy, perform] = useAction();
  return (
    <Button size="sm" icon={CheckCheck} busy={busy} onClick={() => perform(() => api("markSeen", { until }))}>
      Mark as seen
    </Button>
  );
}
