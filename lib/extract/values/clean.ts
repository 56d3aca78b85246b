import { mapWithDeadline } from "@/lib/conditions/deadline";
import { compilePattern } from "@/lib/conditions/value";
import { isEmpty } from "@/lib/diff/values";
import { Failure } from "@/lib/schemas/failure";
import type { Field } from "@/lib/schemas/field";
import { LIMITS } from "@/lib/schemas/limits";
import type { Value } from "@/lib/schemas/rows";
import { quote, tooDeep } from "../failures";

/** Applies a field's `remove`, then its `pattern`. In a list, to each item. */
export function applyPatterns(values: Value[], field: Field): Value[] {
  if (!field.pattern && !field.remove) return values;
  const remove = field.remove && compilePattern(field.remove, "g");
  const pattern = field.pattern && compilePattern(field.pattern);
  const apply = (value: Value): Value => {
    if (Array.isArray(value)) return value.map(apply);
    if (typeof value === "object") return value;
    const text = remove ? String(value).replace(remove, "") : String(value);
    const match = pattern ? pattern.exec(text) : [text];
    // With alternatives, as in `(\d+) left|only (\d+)`, the first group that took part.
    return (
      (match?.length === 1 ? match[0] : match?.slice(1).find((group) => group !== undefined))?.trim() ?? null
    );
  };
  return mapWithDeadline(LIMITS.patternMs, `The pattern of ${quote(field.name)}`, values, apply);
}

/** Databases and receivers refuse NUL, which is dropped, and half a surrogate pair, which becomes U+FFFD. */
function storableText(text: string): string {
  return text.isWellFormed() && !text.includes("\0") ? text : text.toWellFormed().replaceAll("\0", "");
}

/** Gives the function that checks a field's values against the limits, makes them storable, and turns empty into null. */
export function cleaner(field: Field): (value: Value) => Value {
  let bytes = 0;
  const count = (size: number): void => {
    if ((bytes += size) <= LIMITS.valueBytes) return;
    throw new Failure(
      "limit_passed",
      `A value of ${quote(field.name)} is larger than the limit of 1 MB. Narrow the field's selector, or give it a pattern.`,
    );
  };
  const clean = (value: Value, depth: number): Value => {
    if (typeof value === "string") {
      count(depth === 0 && value.length * 3 <= LIMITS.valueBytes ? 0 : Buffer.byteLength(value));
      return storableText(value);
    }
    // JSON's 1e999 parses as Infinity, which would be stored as null.
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value !== "object" || value === null) return value ?? null;
    if (depth >= LIMITS.nesting) throw tooDeep(`A value of ${quote(field.name)}`);
    count(2 * (Array.isArray(value) ? value : Object.keys(value)).length);
    if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
    return Object.fromEntries(
      Object.entries(value).map((entry) => entry.map((part) => clean(part, depth + 1))),
    );
  };
  return (value) => {
    bytes = 0;
    const cleaned = clean(value, 0);
    return isEmpty(cleaned) ? null : cleaned;
  };
}
