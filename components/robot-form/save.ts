import { api } from "@/components/api/client";
import { toast } from "@/components/ui/toast";
import type { RobotDefinition } from "@/lib/schemas/robot";

/** Creates the robot and starts its first run. Gives the path of its page. */
export async function createAndRun(robot: RobotDefinition): Promise<string> {
  const { id } = await api("createRobot", robot);
  // The robot exists by now: failing here would invite a second one.
  if (robot.source.type !== "push") await api("startRun", { robotId: id }).catch(toast.error);
  return `/robots/${id}`;
}
