import { Rows3 } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import type { RobotView } from "@/lib/schemas/robot-view";

export function NoRowsYet({
  robot,
  origin,
  running,
}: {
  robot: RobotView;
  origin: string;
  running: boolean;
}): ReactNode {
  if (robot.source.type !== "push")
    return (
      <Card>
        <EmptyState icon={Rows3} title={running ? "Reading the source" : "No rows yet"}>
          The first run makes the baseline. Each later run shows which rows were Created, Changed or Deleted.
        </EmptyState>
      </Card>
    );
  const row = Object.fromEntries(robot.fields.map(({ name, selector }) => [selector || name, "…"]));
  const command = [
    `curl "${origin}/api/v1/robots/${robot.id}/runs?wait=true"`,
    `-H "Authorization: Bearer $ROWCALL_KEY" -H "Content-Type: application/json"`,
    `-d '${JSON.stringify({ rows: [row] }).replaceAll("'", "\\u0027")}'`,
  ].join(" \\\n  ");
  return (
    <Card
      title="Post the first rows"
      description="Send the whole table each time, with a read-write API key. The first push makes the baseline."
    >
      <CodeBlock label="Command" code={command} />
    </Card>
  );
}
