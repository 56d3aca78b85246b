import { simpleCell } from "./cells";
import { hashValue, maskFor, mix, SEED } from "./hash";
import { BATCH, prefetch } from "./prefetch";
import { type AnyRow, type Column, NONE, type Table } from "./types";
import { sameValue } from "./values";

type Rows = readonly AnyRow[];
type Columns = readonly Column[];

const hashes = new Int32Array(BATCH);
const likelyGroups = new Int32Array(BATCH);

/** Gives each row the position of the first row that is equal to it in all of `columns`. */
export const groupRows = (table: Table, columns: Columns): Int32Array =>
  groupsOf(table, table.rows, table.firstCurrent, columns);

function groupsOf(table: Table, rows: Rows, firstCurrent: number, columns: Columns): Int32Array {
  const groups = new Int32Array(rows.length);
  // A slot is a hash and, beside it in memory, the position of its row.
  const slots = new Int32Array(2 * (maskFor(rows.length * 1.2) + 1)).fill(NONE);
  // While a source keeps its order, a current row repeats the next baseline row and needs no hash.
  let expected = 0;
  let misses = 0;
  for (let position = 0; position < rows.length;) {
    const isCurrent = position >= firstCurrent;
    if (isCurrent && expected < firstCurrent && identical(rows[position], rows[expected], columns)) {
      groups[position++] = groups[expected++];
      misses = 0;
      continue;
    }
    const left = (isCurrent ? rows.length : firstCurrent) - position;
    const count = Math.min(isCurrent && ++misses < 4 ? 1 : BATCH, left);
    for (let at = 0; at < count; at++) hashes[at] = hashRow(table, rows[position + at], columns);
    placeHashed(rows, columns, slots, groups, position, count);
    position += count;
    if (isCurrent)
      expected = groups[position - 1] < firstCurrent ? groups[position - 1] + 1 : expected + count;
  }
  return groups;
}

/** Finds or founds the groups of the `count` rows whose hashes are in `hashes`. */
function placeHashed(
  rows: Rows,
  columns: Columns,
  slots: Int32Array,
  groups: Int32Array,
  from: number,
  count: number,
): void {
  const mask = (slots.length >> 1) - 1;
  for (let at = 0; at < count; at++) {
    const slot = hashes[at] & mask;
    likelyGroups[at] = slots[2 * slot] === hashes[at] ? slots[2 * slot + 1] : NONE;
  }
  prefetch(rows, likelyGroups, 0, count);
  for (let at = 0; at < count; at++) {
    const hash = hashes[at];
    let slot = hash & mask;
    let group = slots[2 * slot + 1];
    while (group !== NONE && !(slots[2 * slot] === hash && equal(rows[from + at], rows[group], columns))) {
      slot = (slot + 1) & mask;
      group = slots[2 * slot + 1];
    }
    if (group === NONE) {
      slots[2 * slot] = hash;
      group = slots[2 * slot + 1] = from + at;
    }
    groups[from + at] = group;
  }
}

function hashRow(table: Table, row: AnyRow, columns: Columns): number {
  let hash = SEED;
  for (let index = 0; index < columns.length; index++) {
    hash = mix(hash, hashValue(simpleCell(table, row, columns[index])));
  }
  return hash;
}

function identical(a: AnyRow, b: AnyRow, columns: Columns): boolean {
  for (let index = 0; index < columns.length; index++) {
    if (a[columns[index]] !== b[columns[index]]) return false;
  }
  return true;
}

function equal(a: AnyRow, b: AnyRow, columns: Columns): boolean {
  for (let index = 0; index < columns.length; index++) {
    if (!sameValue(a[columns[index]], b[columns[index]])) return false;
  }
  return true;
}
