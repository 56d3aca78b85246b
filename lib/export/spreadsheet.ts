import type { SimpleValue, Value } from "@/lib/schemas/rows";

/** Text that a spreadsheet may take for a formula. Some trim it first, or accept the full-width signs. */
export const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** A cell cannot hold a list or an object, so those become JSON text. */
export function flatten(value: Value): SimpleValue {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}
