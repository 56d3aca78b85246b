import { oldFieldName, type Layout } from "@/lib/schemas/robot";
import { CHANGE_FIELD, type ResultRow, type Value } from "@/lib/schemas/rows";

/** What a trigger needs to know of a row. */
export type TriggerRow = Omit<ResultRow, "pairing">;

export const columnOf = (layout: Layout, name: string): number =>
  layout.fields.findIndex((field) => field.name === name);

/** Reads one exported name from a row, without building the whole exported row. */
export function readerOf(layout: Layout, name: string): (row: TriggerRow) => Value {
  if (name === CHANGE_FIELD) return (row) => row.change;
  const own = columnOf(layout, name);
  if (own >= 0) return (row) => row.cells[own] ?? null;
  const old = layout.fields.findIndex((field) => oldFieldName(layout, field.name) === name);
  return (row) => row.oldCells?.[old] ?? null;
}

/** NaN for anything but a number, or text that is only a number. */
export function toNumber(value: Value | undefined): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && /^\s*[+-]?[\d.]+\s*$/.test(value) ? Number(value) : NaN;
}
