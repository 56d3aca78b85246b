import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { localPath } from "@/lib/schemas/team";
import { ANONYMOUS, type Actor, type TeamActor, type UserActor } from "@/lib/services/kernel/operation";
import { actorOfCookie } from "./cookie";

/** Whoever the request's cookie signs in. Looked up once for each render. */
export const currentActor = cache(
  async (): Promise<Actor> => (await actorOfCookie(await headers())) ?? ANONYMOUS,
);

/** For pages: sends a stranger to sign in, and back here afterwards. */
export async function requireUser(): Promise<UserActor> {
  const actor = await currentActor();
  if (actor.kind === "user") return actor;
  const next = localPath((await headers()).get("x-rowcall-path"));
  redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}

/** For pages: the signed-in person in their current team. */
export async function requireTeamActor(): Promise<UserActor & TeamActor> {
  const actor = await requireUser();
  if (actor.teamId === null) redirect("/teams");
  return actor;
}
