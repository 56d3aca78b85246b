import { isEmpty, normalizeText } from "@/lib/diff/values";
import type { Field } from "@/lib/schemas/field";
import type { Cells } from "@/lib/schemas/rows";

const SHOWN_ROWS = 50;

export interface SampleColumn extends Pick<Field, "name" | "role"> {
  /** The share of rows that have a value. */
  filled: number;
  /** The share of those values that differ. */
  unique: number;
}

export interface Sample {
  columns: SampleColumn[];
  count: number;
  /** The first of the rows. */
  rows: Cells[];
  warnings: string[];
}

/** A column's non-empty values, spelled alike where a run would take them as equal. */
const valuesOf = (rows: Cells[], column: number): string[] =>
  rows
    .map((row) => row[column])
    .filter((value) => !isEmpty(value))
    .map((value) => JSON.stringify(typeof value === "string" ? normalizeText(value) : value));

function columnOf({ name, role }: Field, column: number, rows: Cells[]): SampleColumn {
  const values = valuesOf(rows, column);
  return {
    name,
    role,
    filled: values.length / (rows.length || 1),
    unique: new Set(values).size / (values.length || 1),
  };
}

/** A field is volatile when most of its values are gone a moment later. Order plays no part, as in a run. */
function* volatilityWarnings(fields: Field[], rows: Cells[], again: Cells[]): Generator<string> {
  if (again.length === 0) return;
  for (const [column, { name, role, type }] of fields.entries()) {
    const values = role === "carried" ? [] : valuesOf(rows, column);
    const later = new Set(valuesOf(again, column));
    if (values.filter((value) => !later.has(value)).length * 2 <= values.length) continue;
    const cure = type === "url" ? "Ignore the link parameter that changes, or give it" : "Give it";
    yield role === "key"
      ? `The key “${name}” is volatile: it changed between two loads of the page, so each run would report rows as Deleted and Created. ${cure} the carried role.`
      : `“${name}” changed between two loads of the page, so each run would report rows as Changed. ${cure} the carried role.`;
  }
}

/** Judges a robot's fields by the rows of one load of a page, and of a second load if there is one. */
export function sampleOf(
  fields: Field[],
  { rows, warnings }: { rows: Cells[]; warnings: string[] },
  again: Cells[] = [],
): Sample {
  return {
    columns: fields.map((field, column) => columnOf(field, column, rows)),
    count: rows.length,
    rows: rows.slice(0, SHOWN_ROWS),
    warnings: [...new Set([...warnings, ...volatilityWarnings(fields, rows, again)])],
  };
}
