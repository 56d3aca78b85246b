import { Diff, Equal, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { ChangeCounts } from "@/lib/schemas/history";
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

export function CountBadges({ counts }: { counts: ChangeCounts }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1">
      {counts.created > 0 && <ChangeBadge change="Created" count={counts.created} />}
      {counts.changed > 0 && <ChangeBadge change="Changed" count={counts.changed} />}
      {counts.deleted > 0 && <ChangeBadge change="Deleted" count={counts.deleted} />}
    </span>
  );
}
