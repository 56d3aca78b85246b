import type { Actor, TeamActor } from "@/lib/services/kernel/operation";

export const currentActor = async (): Promise<Actor> => ({ kind: "anonymous" });
export const requireTeamActor = async (): Promise<TeamActor> => {
  throw new Error("not built yet");
};
