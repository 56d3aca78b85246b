import type { Tx } from "@/lib/db/client";
import type { Layout } from "@/lib/schemas/robot";
import type { TeamActor } from "../kernel/operation";
import type { RobotRef } from "../runs/outcome";

export async function adaptTriggers(
  _tx: Tx,
  _robotId: string,
  _edit: { before: Layout; after: Layout; renames: Map<string, string> },
): Promise<void> {}
export async function copyTriggers(_tx: Tx, _fromRobotId: string, _to: RobotRef): Promise<void> {}
export async function exportTriggers(_robotId: string): Promise<unknown[]> {
  return [];
}
export async function importTriggers(
  _tx: Tx,
  _actor: TeamActor,
  _robot: RobotRef,
  _layout: Layout,
  _triggers: unknown[],
): Promise<{ notes: string[] }> {
  return { notes: [] };
}
