import { groupRows } from "./groups";
import { NONE, type Table } from "./types";
import { isEmpty } from "./values";

const EXAMPLE_LENGTH = 100;

/** A key is known by the position of the first row that has it. */
export interface Keys {
  keyOf: Int32Array;
  /** By key: how many rows have it. */
  baselineCounts: Int32Array;
  currentCounts: Int32Array;
  /** The key of the rows whose key fields are all empty, or -1. */
  emptyKey: number;
}

export function indexKeys(table: Table): Keys {
  const { rows, firstCurrent, keyColumns } = table;
  const keyOf = groupRows(table, keyColumns);
  const baselineCounts = new Int32Array(rows.length);
  const currentCounts = new Int32Array(rows.length);
  let emptyKey = NONE;
  for (let row = 0; row < rows.length; row++) {
    (row < firstCurrent ? baselineCounts : currentCounts)[keyOf[row]]++;
    if (keyOf[row] !== row) continue;
    let column = 0;
    while (column < keyColumns.length && isEmpty(rows[row][keyColumns[column]])) column++;
    if (column === keyColumns.length) emptyKey = row;
  }
  return { keyOf, baselineCounts, currentCounts, emptyKey };
}

/** Speaks of the current rows. The baseline is named only for a fault that they no longer have. */
export function keyWarnings(table: Table, keys: Keys): string[] {
  return [duplicateWarning, emptyWarning].flatMap(
    (warn) =>
      warn(table, keys, keys.currentCounts, "row") ??
      warn(table, keys, keys.baselineCounts, "baseline row") ??
      [],
  );
}

function duplicateWarning(table: Table, keys: Keys, counts: Int32Array, noun: string): string | null {
  let sharing = 0;
  let example = NONE;
  for (let key = 0; key < counts.length; key++) {
    if (counts[key] < 2 || key === keys.emptyKey) continue;
    sharing += counts[key];
    if (example === NONE) example = key;
  }
  if (example === NONE) return null;
  const values = table.keyColumns.map(
    (column) => `${table.nameOf(column)} = ${quote(table.rows[example][column])}`,
  );
  return (
    `${counted(sharing, noun)} have a duplicate key, such as ${values.join(", ")} ` +
    `(${counted(counts[example], "row")}). No row is dropped: those that share a key pair by likeness. ` +
    "Add a key field that tells them apart."
  );
}

function emptyWarning(table: Table, keys: Keys, counts: Int32Array, noun: string): string | null {
  const count = keys.emptyKey === NONE ? 0 : counts[keys.emptyKey];
  if (count === 0) return null;
  const names = table.keyColumns.map((column) => table.nameOf(column)).join(", ");
  return (
    `${counted(count, noun)} ${count === 1 ? "has" : "have"} an empty key (${names}). ` +
    "Such rows pair among themselves by match ratio. Choose key fields that every row fills."
  );
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function quote(value: unknown): string {
  if (isEmpty(value)) return "(empty)";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > EXAMPLE_LENGTH ? `${value.slice(0, EXAMPLE_LENGTH)}…` : value);
}
