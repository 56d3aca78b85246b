import type { Prisma, Tx } from "@/lib/db/client";
import { db } from "../kernel/runtime";

export const LEASE_MS = 10_000;

/** A worker's claim on a run. */
export interface Lease {
  runId: string;
  robotId: string;
  token: string;
}

/** The run was cancelled, or another worker took it over. Whoever sees this stops and writes nothing more. */
export class LeaseLost extends Error {}

/** Takes a run that is due and first in its robot's line. Returns how often it was interrupted, or nothing. */
export async function claimRun({ runId, robotId, token }: Lease): Promise<number | undefined> {
  const now = new Date();
  // `+ 0` keeps the planner from walking the robot's ended runs in order of number.
  const [claimed] = await db().$queryRaw<{ attempts: number | bigint }[]>`
    UPDATE "Run" SET "status" = 'running', "leaseToken" = ${token}, "attempts" = "attempts" + 1,
      "startedAt" = coalesce("startedAt", ${now}), "dueAt" = ${renewed().dueAt}
    WHERE "id" = ${runId} AND "robotId" = ${robotId} AND "dueAt" <= ${now} AND "number" = (
      SELECT min("number" + 0) FROM "Run" WHERE "robotId" = ${robotId} AND "dueAt" >= ${new Date(0)})
    RETURNING "attempts"`;
  return claimed && Number(claimed.attempts) - 1;
}

/** The only way in which a worker changes its run. */
export async function updateLeased(
  tx: Tx,
  lease: Lease,
  data: Prisma.RunUpdateManyMutationInput,
): Promise<void> {
  const { count } = await tx.run.updateMany({ where: { id: lease.runId, leaseToken: lease.token }, data });
  if (count === 0) throw new LeaseLost();
}

export const renewed = (): { dueAt: Date } => ({ dueAt: new Date(Date.now() + LEASE_MS) });

/** Lets any worker go on with the run at once. */
export const released = (): Prisma.RunUpdateManyMutationInput => ({
  dueAt: new Date(),
  leaseToken: null,
  attempts: 0,
});
