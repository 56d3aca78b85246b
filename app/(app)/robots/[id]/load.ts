import { cache } from "react";
import { orNotFound } from "@/components/api/or-not-found";
import { requireTeamActor } from "@/lib/auth/actor";
import { can } from "@/lib/schemas/access";
import type { RobotView } from "@/lib/schemas/robot-view";
import type { TeamActor } from "@/lib/services/kernel/operation";
import { getRobot } from "@/lib/services/robots/read";

export interface RobotPageProps<Params = object> {
  params: Promise<{ id: string } & Params>;
  searchParams: Promise<Record<string, string | undefined>>;
}

/** Shared by a robot's layout and its page within one request. */
export const loadRobot = cache(
  async (robotId: string): Promise<{ actor: TeamActor; robot: RobotView; canEdit: boolean }> => {
    const actor = await requireTeamActor();
    return { actor, robot: await orNotFound(getRobot(actor, { robotId })), canEdit: can(actor.role, "edit") };
  },
);
