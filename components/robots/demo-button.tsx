"use client";

import { Store } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";

export function DemoButton(): ReactNode {
  const router = useRouter();
  const [busy, perform] = useAction();
  const create = async (): Promise<void> => router.push(`/robots/${(await api("createDemoRobot", {})).id}`);
  return (
    <Button icon={Store} busy={busy} onClick={() => perform(create)}>
      Try the demo shop
    </Button>
  );
}
