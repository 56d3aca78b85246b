import { differingColumns, simpleCell } from "./cells";
import type { Keys } from "./keys";
import { BATCH, prefetch } from "./prefetch";
import { BY_KEY, type Column, NONE, type Pairs, type Sides, type Table } from "./types";

/** Pairs the rows whose key is theirs alone, and returns those that their key does not settle. */
export function pairUniqueKeys<C extends Column>(
  table: Table<C>,
  keys: Keys,
  { partners, changes }: Pairs<C>,
): Sides {
  const { rows, firstCurrent, valueColumns } = table;
  const others = pairByKeyAlone(keys.keyOf, keys.baselineCounts, keys.currentCounts, keys.emptyKey, partners);
  // One row on each side: it pairs in the first phase or in the second, so one comparison settles both.
  comparePartners(table, rows, valueColumns, partners, changes);

  const ambiguous: Sides = { baseline: [], current: [] };
  for (const row of others) {
    const key = keys.keyOf[row];
    if (keys.baselineCounts[key] > 0 && keys.currentCounts[key] > 0)
      (row < firstCurrent ? ambiguous.baseline : ambiguous.current).push(row);
    else for (const column of valueColumns) simpleCell(table, rows[row], column);
  }
  return ambiguous;
}

/** Returns the rows whose key is not that of exactly one row on each side. */
function pairByKeyAlone(
  keyOf: Int32Array,
  baselineCounts: Int32Array,
  currentCounts: Int32Array,
  emptyKey: number,
  partners: Int32Array,
): number[] {
  const firstCurrent = keyOf.length - partners.length;
  const others: number[] = [];
  for (let row = 0; row < keyOf.length; row++) {
    const key = keyOf[row];
    if (baselineCounts[key] !== 1 || currentCounts[key] !== 1 || key === emptyKey) others.push(row);
    else if (row >= firstCurrent) partners[row - firstCurrent] = key;
  }
  return others;
}

function comparePartners<C extends Column>(
  table: Table,
  rows: Table["rows"],
  columns: readonly C[],
  partners: Int32Array,
  changes: Pairs<C>["changes"],
): void {
  const firstCurrent = rows.length - partners.length;
  for (let index = 0; index < partners.length; index++) {
    if (index % BATCH === 1 && partners[index] !== partners[index - 1] + 1)
      prefetch(rows, partners, index, Math.min(index + BATCH, partners.length));
    if (partners[index] === NONE) continue;
    const fields = differingColumns(table, columns, rows[partners[index]], rows[firstCurrent + index]);
    if (fields) changes.set(index, { fields, pairing: BY_KEY });
  }
}
