import { simpleCell } from "./cells";
import { hashValue, maskFor, mix, SEED } from "./hash";
import { type AnyRow, type Column, NONE, type Table } from "./types";
import { sameValue } from "./values";

/** Gives each row the position of the first row that is equal to it in all of `columns`. */
export function groupRows(table: Table, columns: readonly Column[]): Int32Array {
  const { rows, firstCurrent } = table;
  const groups = new Int32Array(rows.length);
  const hashes = new Int32Array(rows.length);
  const mask = maskFor(rows.length * 1.3);
  const slots = new Int32Array(mask + 1).fill(NONE);
  // While a source keeps its order, a current row repeats the next baseline row and needs no hash.
  let expected = 0;
  let misses = 0;

  for (let position = 0; position < rows.length; position++) {
    const row = rows[position];
    const isCurrent = position >= firstCurrent;
    if (isCurrent && misses < 4 && expected < firstCurrent && identical(row, rows[expected], columns)) {
      groups[position] = groups[expected++];
      misses = 0;
      continue;
    }
    const hash = hashRow(table, row, columns);
    let slot = hash & mask;
    let group = slots[slot];
    while (group !== NONE && !(hashes[group] === hash && equal(row, rows[group], columns))) {
      slot = (slot + 1) & mask;
      group = slots[slot];
    }
    if (group === NONE) {
      group = slots[slot] = position;
      hashes[position] = hash;
    }
    groups[position] = group;
    if (isCurrent) {
      misses = group === expected ? 0 : misses + 1;
      expected = (group < firstCurrent ? group : expected) + 1;
    }
  }
  return groups;
}

function hashRow(table: Table, row: AnyRow, columns: readonly Column[]): number {
  let hash = SEED;
  for (let index = 0; index < columns.length; index++) {
    hash = mix(hash, hashValue(simpleCell(table, row, columns[index])));
  }
  return hash;
}

function identical(a: AnyRow, b: AnyRow, columns: readonly Column[]): boolean {
  for (let index = 0; index < columns.length; index++) {
    if (a[columns[index]] !== b[columns[index]]) return false;
  }
  return true;
}

function equal(a: AnyRow, b: AnyRow, columns: readonly Column[]): boolean {
  for (let index = 0; index < columns.length; index++) {
    if (!sameValue(a[columns[index]], b[columns[index]])) return false;
  }
  return true;
}
