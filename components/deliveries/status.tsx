import { CircleCheck, CircleX, Clock, Pause, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Attempt, DeliveryView } from "@/lib/schemas/delivery";

const LOOKS = {
  delivered: { tone: "success", icon: CircleCheck, children: "Delivered" },
  failed: { tone: "danger", icon: CircleX, children: "Failed" },
  paused: { tone: "neutral", icon: Pause, children: "Paused" },
  pending: { tone: "neutral", icon: Clock, children: "Pending" },
  retrying: { tone: "warning", icon: RotateCw, children: "Retrying" },
} as const;

export function DeliveryBadge({ delivery: { status, lastAttempt } }: { delivery: DeliveryView }): ReactNode {
  return <Badge {...LOOKS[status === "pending" && lastAttempt?.ok === false ? "retrying" : status]} />;
}

export function AttemptBadge({ attempt: { ok, status } }: { attempt: Attempt }): ReactNode {
  return (
    <Badge {...LOOKS[ok ? "delivered" : "failed"]}>
      {status === null ? "No answer" : `Status ${status}`}
    </Badge>
  );
}
