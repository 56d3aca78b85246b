import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { formatNumber } from "@/components/charts/format";
import { HealthBadge } from "@/components/robots/health-badge";
import type { HealthState } from "@/lib/schemas/widget-data";

const ROBOT_IN: Record<HealthState, ComponentProps<typeof HealthBadge>["robot"]> = {
  healthy: { lastStatus: "succeeded", heldRunId: null },
  held: { lastStatus: "held", heldRunId: "held" },
  failing: { lastStatus: "failed", heldRunId: null },
  paused: { lastStatus: null, heldRunId: null, paused: true },
  waiting: { lastStatus: null, heldRunId: null },
};

export function StateBadge({ state }: { state: HealthState }): ReactNode {
  return <HealthBadge robot={ROBOT_IN[state]} />;
}

/** How many robots are in each state that has any. With `linked`, each filters the page's list. */
export function HealthCounts({
  counts,
  linked,
}: {
  counts: Record<HealthState, number>;
  linked?: boolean;
}): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1">
      {(Object.keys(ROBOT_IN) as HealthState[])
        .filter((state) => counts[state] > 0)
        .map((state) => {
          const content = (
            <>
              <span className="font-semibold tabular-nums">{formatNumber(counts[state])}</span>{" "}
              <StateBadge state={state} />
            </>
          );
          return (
            <li key={state} className="flex h-6 items-center gap-1.5">
              {linked && state !== "waiting" ? (
                <Link
                  href={`/?state=${state}`}
                  scroll={false}
                  prefetch={false}
                  className="flex h-6 items-center gap-1.5"
                >
                  {content}
                </Link>
              ) : (
                content
              )}
            </li>
          );
        })}
    </ul>
  );
}
