import type { AnyRow, Column, Table } from "./types";
import { sameValue } from "./values";

/** The rows cannot be compared as asked. The message names the field and the fix. */
export class DiffError extends Error {
  override readonly name = "DiffError";
}

/** Reads a key or value field, which may hold neither a list nor an object. */
export function simpleCell(table: Table, row: AnyRow, column: Column): unknown {
  const value = row[column];
  if (typeof value === "object" && value !== null) throw notSimple(table.nameOf(column), value);
  return value;
}

function notSimple(name: string, value: object): DiffError {
  return new DiffError(
    `The field "${name}" holds ${Array.isArray(value) ? "a list" : "an object"}, which cannot be compared. ` +
      "Give the field the carried role, or select one simple value inside it.",
  );
}

/** The columns in which two rows differ, or null when there is none. */
export function differingColumns<C extends Column>(
  table: Table,
  columns: readonly C[],
  a: AnyRow,
  b: AnyRow,
): C[] | null {
  let differing: C[] | null = null;
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index];
    const value = simpleCell(table, a, column);
    if (value === b[column] || sameValue(value, simpleCell(table, b, column))) continue;
    if (differing) differing.push(column);
    else differing = [column];
  }
  return differing;
}
