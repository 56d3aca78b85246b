import { Rows3 } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { RobotView } from "@/lib/schemas/robot-view";
import { PushCommand } from "./push-command";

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
  return (
    <Card
      title="Post the first rows"
      description="Send the whole table each time, with a read-write API key. The first push makes the baseline."
    >
      <PushCommand origin={origin} robotId={robot.id} fields={robot.fields} />
    </Card>
  );
}
