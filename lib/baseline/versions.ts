import { isDeepStrictEqual } from "node:util";
import type { Diff } from "@/lib/diff";
import type { Cells, Change, Counts, Pairing, ResultRow, Value } from "@/lib/schemas/rows";
import { appendIds, type IdRanges } from "./id-ranges";

/** What a version knows about the run that wrote it. */
export interface VersionDetail {
  /** The baseline's values, where they differ. */
  old?: [column: number, value: Value][];
  changed?: number[];
  pairing?: Pairing;
  muted?: true;
  returning?: true;
}

export interface Version {
  id: number;
  rowId: number;
  cells: Cells;
  detail: VersionDetail | null;
}

/** A version that has no id yet. A new row has no `rowId` either. */
export type Draft = Omit<Version, "id" | "rowId"> & { rowId: number | null };

export interface BaselineRows {
  cells: Cells[];
  ids: number[];
  rowIds: number[];
}

export interface VersionPlan {
  /** Created, Changed, Deleted, then Existed rows whose stored cells are out of date. Each in source order. */
  drafts: Draft[];
  /** The run's table, once the drafts have ids from `firstId` up. */
  order(firstId: number): IdRanges;
}

const identical = (a: Value, b: Value): boolean =>
  a === b || (typeof a === "object" && isDeepStrictEqual(a, b));

function allIdentical(a: Cells, b: Cells): boolean {
  for (let column = 0; column < a.length; column++) if (!identical(a[column], b[column])) return false;
  return true;
}

/** Works out which rows need a new version. The others keep the baseline's. */
export function planVersions(run: {
  previous: BaselineRows;
  rows: Cells[];
  diff: Diff<number>;
  valueColumns: number[];
  sameLayout: boolean;
  isMuted(change: Change, index: number): boolean;
}): VersionPlan {
  const { previous, rows, diff, valueColumns, isMuted } = run;
  const { created, changed, deleted } = diff.counts;
  const drafts = new Array<Draft>(created + changed + deleted);
  const next = { Created: 0, Changed: created, Deleted: created + changed, Existed: drafts.length };
  const add = (change: Change, index: number, draft: Draft): number => {
    if (isMuted(change, index)) draft.detail = { ...draft.detail, muted: true };
    drafts[next[change]] = draft;
    return next[change]++;
  };

  // For each row, the position of its draft, or -1 when it keeps its version.
  const positions = Int32Array.from(rows, (cells, index) => {
    const partner = diff.partners[index];
    if (partner < 0) return add("Created", index, { rowId: null, cells, detail: null });
    const before = previous.cells[partner];
    if (run.sameLayout && allIdentical(cells, before)) return -1;
    const old = valueColumns
      .filter((column) => !identical(cells[column], before[column]))
      .map((column): [number, Value] => [column, before[column]]);
    const change = diff.changes.get(index);
    const detail = change
      ? { old, changed: [...change.fields], pairing: change.pairing }
      : old.length > 0
        ? { old }
        : null;
    return add(change ? "Changed" : "Existed", index, { rowId: previous.rowIds[partner], cells, detail });
  });
  for (const index of diff.deleted)
    add("Deleted", index, { rowId: previous.rowIds[index], cells: previous.cells[index], detail: null });

  return {
    drafts,
    order(firstId) {
      const ranges: IdRanges = [];
      positions.forEach((position, index) =>
        appendIds(ranges, position < 0 ? previous.ids[diff.partners[index]] : firstId + position),
      );
      return ranges;
    },
  };
}

export type StoredRun = Omit<Counts, "existed"> & { firstVersionId: number | bigint };

/** The `[from, to)` intervals of version ids that have each status in a run. */
export function statusIntervals(run: StoredRun): [Change, from: number, to: number][] {
  const created = Number(run.firstVersionId);
  const changed = created + run.created;
  const deleted = changed + run.changed;
  const refreshed = deleted + run.deleted;
  return [
    ["Existed", 0, created],
    ["Created", created, changed],
    ["Changed", changed, deleted],
    ["Deleted", deleted, refreshed],
    ["Existed", refreshed, Infinity],
  ];
}

/** Gives the function that shows a version as a row of `run`. */
export function rowReader(run: StoredRun): (version: Version) => ResultRow {
  const intervals = statusIntervals(run);
  const firstId = Number(run.firstVersionId);
  return ({ id, rowId, cells, detail: stored }) => {
    const [change] = intervals.find(([, , to]) => id < to)!;
    // An earlier run's version describes that run's change, not this one's.
    const detail = id >= firstId ? stored : null;
    const oldCells = change === "Created" ? null : detail?.old ? [...cells] : cells;
    for (const [column, value] of detail?.old ?? []) oldCells![column] = value;
    const row: ResultRow = {
      rowId,
      change,
      cells,
      oldCells,
      changedColumns: detail?.changed ?? [],
      pairing: detail?.pairing ?? null,
    };
    if (detail?.muted) row.muted = true;
    if (detail?.returning) row.returning = true;
    return row;
  };
}
