import { Diff, Equal, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "./badge";

const LOOKS = {
  Created: { tone: "created", icon: Plus },
  Changed: { tone: "changed", icon: Diff },
  Existed: { tone: "existed", icon: Equal },
  Deleted: { tone: "deleted", icon: Minus },
} as const;

export function ChangeBadge({ change, count }: { change: keyof typeof LOOKS; count?: number }): ReactNode {
  return (
    <Badge {...LOOKS[change]} className="tabular-nums">
      {count === undefined ? change : `${count.toLocaleString("en")} ${change}`}
    </Badge>
  );
}
