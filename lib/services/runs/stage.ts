import { setImmediate } from "node:timers/promises";
import type { Draft } from "@/lib/baseline/versions";
import type { Run, Tx } from "@/lib/db/client";
import { prepareInsert, type NewVersion } from "@/lib/db/versions";
import { db, runtime } from "../kernel/runtime";
import { litterVersionsOf } from "../rows/litter";
import { renewed, updateLeased, type Lease } from "./lease";

const BATCH_ROWS = 5000;
const BATCH_CHARACTERS = 8_000_000;

/** Where the batch that starts at `from` ends. */
function batchEnd(drafts: Draft[], from: number): number {
  let [to, size] = [from, 0];
  while (to < drafts.length && to - from < BATCH_ROWS && size < BATCH_CHARACTERS)
    for (const cell of drafts[to++].cells) size += typeof cell === "string" ? cell.length : 8;
  return to;
}

/**
 * Writes a run's new versions in short transactions, and returns the first id. Nothing refers to them until the
 * run commits, so a crash here leaves only litter.
 */
export async function stageVersions(lease: Lease, run: Run, drafts: Draft[]): Promise<number> {
  const { robotId } = lease;
  const insertion = (firstId: number, from: number, to: number): ((tx: Tx) => Promise<number>) => {
    const versions = drafts
      .slice(from, to)
      .map(({ rowId, cells, detail }, index): NewVersion => [
        firstId + from + index,
        rowId ?? firstId + from + index,
        cells,
        detail,
      ]);
    return prepareInsert(runtime().dialect, robotId, run.number, versions);
  };

  let written = batchEnd(drafts, 0);
  const firstId = await db().$transaction(async (tx) => {
    const [robot] = await tx.robot.updateManyAndReturn({
      where: { id: robotId },
      data: { versionCount: { increment: drafts.length } },
      select: { versionCount: true },
    });
    const reserved = Number(robot?.versionCount ?? 0) - drafts.length;
    await updateLeased(tx, lease, { firstVersionId: reserved, versionCount: drafts.length });
    // An interrupted attempt may have staged some.
    await litterVersionsOf(tx, run);
    if (written > 0) await insertion(reserved, 0, written)(tx);
    return reserved;
  });

  while (written < drafts.length) {
    await setImmediate();
    const insert = insertion(firstId, written, (written = batchEnd(drafts, written)));
    await db().$transaction(async (tx) => {
      await updateLeased(tx, lease, renewed());
      await insert(tx);
    });
  }
  return firstId;
}
