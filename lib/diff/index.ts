import { DiffError } from "./cells";
import { diffTable } from "./engine";
import type { AnyRow, Column, Diff, Row, Table } from "./types";

export { DiffError } from "./cells";
export type { Diff, Pairing, Row, RowChange } from "./types";
export { isEmpty, normalizeText, sameValue } from "./values";

export interface RowOptions {
  keyFields?: readonly string[];
  /** Absent: every field of either list that is not a key field. */
  valueFields?: readonly string[];
}

export interface CellOptions {
  keyColumns: readonly number[];
  valueColumns: readonly number[];
  /** By column, for messages. */
  names: readonly string[];
}

type Cells = readonly unknown[];

/** Compares two lists of plain objects. */
export function diffRows(
  previous: readonly Row[],
  current: readonly Row[],
  { keyFields = [], valueFields }: RowOptions = {},
): Diff<string> {
  let rows = previous.concat(current);
  const valueColumns = valueFields ?? fieldNames(rows).filter((name) => !keyFields.includes(name));
  // A row that lacks `constructor` or `__proto__` must not inherit one.
  if ([...keyFields, ...valueColumns].some((name) => name in Object.prototype)) {
    rows = rows.map((row) => Object.assign(Object.create(null), row));
  }
  return diff({ rows, firstCurrent: previous.length, keyColumns: keyFields, valueColumns, nameOf: String });
}

/** Compares two lists of arrays that hold the same fields in the same order. */
export function diffCells(
  previous: readonly Cells[],
  current: readonly Cells[],
  { keyColumns, valueColumns, names }: CellOptions,
): Diff<number> {
  const rows = previous.concat(current) as unknown as AnyRow[];
  const nameOf = (column: Column): string => names[Number(column)];
  return diff({ rows, firstCurrent: previous.length, keyColumns, valueColumns, nameOf });
}

function diff<C extends Column>(table: Table<C>): Diff<C> {
  const keyColumns = [...new Set(table.keyColumns)];
  const valueColumns = [...new Set(table.valueColumns)];
  const both = keyColumns.find((column) => valueColumns.includes(column));
  if (both !== undefined) {
    throw new DiffError(`The field "${table.nameOf(both)}" is both a key and a value. Give it one role.`);
  }
  const { rows, firstCurrent, nameOf } = table;
  return diffTable({ rows, firstCurrent, keyColumns, valueColumns, nameOf });
}

/** The own property names of all the rows, in order of appearance. */
function fieldNames(rows: readonly Row[]): string[] {
  const names = new Set<string>();
  // Rows mostly repeat the names of the row before, which is cheaper to see than a look-up.
  const recent: string[] = [];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    let position = 0;
    for (const name in row) {
      if (recent[position] !== name && Object.hasOwn(row, name)) names.add((recent[position] = name));
      position++;
    }
  }
  return [...names];
}
