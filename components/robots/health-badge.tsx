import { CircleCheck, CircleDashed, CirclePause, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { RobotView } from "@/lib/schemas/robot-view";

export function HealthBadge({
  robot,
}: {
  robot: Pick<RobotView, "paused" | "lastStatus" | "heldRunId">;
}): ReactNode {
  if (robot.heldRunId)
    return (
      <Badge tone="warning" icon={TriangleAlert}>
        Held
      </Badge>
    );
  if (robot.paused) return <Badge icon={CirclePause}>Paused</Badge>;
  if (robot.lastStatus === "failed")
    return (
      <Badge tone="danger" icon={CircleX}>
        Failing
      </Badge>
    );
  if (robot.lastStatus === "succeeded")
    return (
      <Badge tone="success" icon={CircleCheck}>
        Healthy
      </Badge>
    );
  return <Badge icon={CircleDashed}>{robot.lastStatus ? "Last run discarded" : "Not run yet"}</Badge>;
}
