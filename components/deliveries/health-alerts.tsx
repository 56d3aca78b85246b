"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Alert } from "@/components/ui/alert";
import { Button, ButtonLink } from "@/components/ui/button";
import type { HealthEventView } from "@/lib/schemas/health-event";

/** The open events of triggers, each with the step that mends it. */
export function HealthAlerts({ events, edits }: { events: HealthEventView[]; edits: boolean }): ReactNode {
  const [, perform] = useAction();
  return events.map(
    ({ id, kind, title, message, triggerId }) =>
      triggerId && (
        <Alert
          key={id}
          tone="warning"
          title={title}
          actions={
            kind !== "trigger.broken" && (
              <>
                <ButtonLink
                  size="sm"
                  href={`/deliveries?triggerId=${triggerId}&status=${kind === "trigger.paused" ? "paused" : "failing"}`}
                >
                  See its deliveries
                </ButtonLink>
                {edits && kind === "trigger.paused" && (
                  <Button
                    size="sm"
                    onClick={() => perform(() => api("updateTrigger", { triggerId, paused: false }))}
                  >
                    Resume
                  </Button>
                )}
              </>
            )
          }
        >
          {message}
        </Alert>
      ),
  );
}
