import { mapWithDeadline } from "@/lib/conditions/deadline";
import { compileValueTest } from "@/lib/conditions/value";
import type { Field } from "@/lib/schemas/field";
import type { Filter } from "@/lib/schemas/filter";
import { LIMITS } from "@/lib/schemas/limits";
import type { Recipe } from "@/lib/schemas/robot";
import type { Cells, Value } from "@/lib/schemas/rows";
import { PAGE_ADDRESS } from "./names";
import type { Listing } from "./types";
import { applyPatterns, cleaner } from "./values/clean";
import { convertColumn } from "./values/convert";

/** A field's finished values, one for each item of the listing. */
export function readColumn(listing: Listing, field: Field, url: string | null, warnings: string[]): Value[] {
  const given: Value[] =
    field.selector === PAGE_ADDRESS ? Array(listing.count).fill(url) : listing.column(field);
  const values = applyPatterns(given, field).map(cleaner(field));
  return convertColumn({ field, values, conventions: listing, warnings });
}

/** Turns columns into rows. A missing column is null in every row. */
export function toRows(columns: (Value[] | undefined)[], count: number): Cells[] {
  const rows: Cells[] = [];
  for (let index = 0; index < count; index++) rows.push(columns.map((column) => column?.[index] ?? null));
  return rows;
}

function filterTest(fields: Field[], filters: Filter[]): (cells: Cells) => boolean {
  const tests = filters.map(({ field, op, value }) => ({
    column: fields.findIndex(({ name }) => name === field),
    passes: compileValueTest(op, value),
  }));
  return (cells) => tests.some(({ column, passes }) => passes(cells[column] ?? null));
}

/** The rows that the recipe's `skipRows` leave, found under a deadline. */
export function withoutSkippedRows({ fields, skipRows = [] }: Recipe, rows: Cells[]): Cells[] {
  if (skipRows.length === 0) return rows;
  const skipped = mapWithDeadline(
    LIMITS.patternMs,
    "A row filter's pattern",
    rows,
    filterTest(fields, skipRows),
  );
  return rows.filter((_, index) => !skipped[index]);
}
