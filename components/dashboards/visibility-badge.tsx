import { Globe, Lock, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { DashboardSummary } from "@/lib/schemas/dashboard";

export function VisibilityBadge({ visibility }: Pick<DashboardSummary, "visibility">): ReactNode {
  if (visibility === "private") return <Badge icon={Lock}>Private</Badge>;
  if (visibility === "team")
    return (
      <Badge tone="accent" icon={Users}>
        Team
      </Badge>
    );
  return (
    <Badge tone="warning" icon={Globe}>
      Published
    </Badge>
  );
}
