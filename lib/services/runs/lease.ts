import type { Prisma, Tx } from "@/lib/db/client";

export const LEASE_MS = 10_000;

/** A worker's claim on a run. */
export interface Lease {
  runId: string;
  robotId: string;
  token: string;
}

/** The run was cancelled, or another worker took it over. Whoever sees this stops and writes nothing more. */
export class LeaseLost extends Error {}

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
