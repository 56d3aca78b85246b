import type { Field } from "@/lib/schemas/field";
import type { Cells, ExportedRow } from "@/lib/schemas/rows";

export const cellsOf = (fields: Field[], rows: ExportedRow[]): Cells[] =>
  rows.map((row) => fields.map(({ name }) => (Object.hasOwn(row, name) ? row[name] : null)));
