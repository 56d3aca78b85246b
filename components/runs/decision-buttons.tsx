"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";

export function DecisionButtons({ runId }: { runId: string }): ReactNode {
  const [accepting, accept] = useAction();
  const [discarding, discard] = useAction();
  return (
    <>
      <Button
        busy={accepting}
        disabled={discarding}
        onClick={() => accept(() => api("acceptRun", { runId }))}
      >
        Accept
      </Button>
      <Button
        busy={discarding}
        disabled={accepting}
        onClick={() => discard(() => api("discardRun", { runId }))}
      >
        Discard
      </Button>
    </>
  );
}
