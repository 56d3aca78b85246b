import type { Run, Tx } from "@/lib/db/client";
import { Failure } from "@/lib/schemas/failure";
import type { RunView } from "@/lib/schemas/run";
import { newId } from "../kernel/crypto";
import { db } from "../kernel/runtime";
import { signal } from "../kernel/signals";

const PART_BYTES = 8 * 1024 * 1024;

export const activeRuns = async (tx: Tx, robotId: string): Promise<Run[]> =>
  (await tx.run.findMany({ where: { robotId, dueAt: { gte: new Date(0) } } })).sort(
    (a, b) => a.number - b.number,
  );

export interface RunRequest {
  robotId: string;
  cause: RunView["cause"];
  dueAt?: Date;
  /** The JSON body of a push. */
  pushed?: Uint8Array;
}

/** Adds a run to the robot's line. A run that would only repeat a waiting one joins it instead. */
export async function insertRun(
  tx: Tx,
  { robotId, cause, dueAt = new Date(), pushed }: RunRequest,
): Promise<Run> {
  const [robot] = await tx.robot.updateManyAndReturn({
    where: { id: robotId },
    data: { runCount: { increment: 1 } },
    select: { teamId: true, runCount: true, revision: true },
  });
  if (!robot) throw Failure.notFound("robot");
  const waiting = pushed
    ? undefined
    : (await activeRuns(tx, robotId)).find(({ status }) => status === "queued");
  if (waiting) {
    await tx.robot.updateMany({ where: { id: robotId }, data: { runCount: { decrement: 1 } } });
    await tx.run.updateMany({
      where: { id: waiting.id, status: "queued", dueAt: { gt: dueAt } },
      data: { dueAt },
    });
    return waiting;
  }
  const { teamId, runCount: number, revision } = robot;
  const run = await tx.run.create({
    data: { id: newId(), robotId, teamId, number, revision, status: "queued", cause, dueAt },
  });
  for (let position = 0; pushed && position * PART_BYTES < pushed.length; position++) {
    const bytes = pushed.subarray(
      position * PART_BYTES,
      (position + 1) * PART_BYTES,
    ) as Uint8Array<ArrayBuffer>;
    await tx.runPart.createMany({ data: { runId: run.id, position, bytes } });
  }
  return run;
}

export async function queueRun(request: RunRequest): Promise<Run> {
  const run = await db().$transaction((tx) => insertRun(tx, request));
  signal({ type: "runDue", runId: run.id, robotId: run.robotId });
  return run;
}

/** Runs whose time has come or whose worker is gone: each robot's earliest, longest waiting first. */
export async function dueRuns(limit: number, dueBy = new Date()): Promise<{ id: string; robotId: string }[]> {
  const due = await db().run.findMany({
    where: { dueAt: { lte: dueBy } },
    select: { id: true, robotId: true, number: true },
    orderBy: { dueAt: "asc" },
    take: limit,
  });
  const earliest = new Map<string, (typeof due)[number]>();
  for (const run of due)
    if (run.number < (earliest.get(run.robotId)?.number ?? Infinity)) earliest.set(run.robotId, run);
  return [...earliest.values()];
}

export async function readParts(runId: string): Promise<Uint8Array[]> {
  const parts: Uint8Array[] = [];
  for (;;) {
    const part = await db().runPart.findUnique({
      where: { runId_position: { runId, position: parts.length } },
    });
    if (!part) return parts;
    parts.push(part.bytes);
  }
}
