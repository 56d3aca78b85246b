import { simpleCell } from "./cells";
import { hashValue, maskFor, mix, SEED } from "./hash";
import { type AnyRow, type Column, NONE, type Table } from "./types";
import { sameValue } from "./values";

/** Gives each row the position of the first row that is equal to it in all of `columns`. */
export function groupRows(table: Table, columns: readonly Column[]): Int32Array {
  const { rows, firstCurrent } = table;
  const groups = new Int32Array(rows.length);
  const mask = maskFor(rows.length * 1.2);
  // A slot is a hash and, beside it in memory, the position of its row.
  const slots = new Int32Array(2 * (mask + 1)).fill(NONE);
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
    let group = slots[2 * slot + 1];
    while (group !== NONE && !(slots[2 * slot] === hash && equal(row, rows[group], columns))) {
      slot = (slot + 1) & mask;
      group = slots[2 * slot + 1];
    }
    if (group === NONE) {
      slots[2 * slot] = hash;
      group = slots[2 * slot + 1] = position;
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
