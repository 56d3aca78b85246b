const NEEDS_WORK = /[^\x20-\x7e\xa1-\u02ff]|^ | $| {2}/;
const WHITE_SPACE = /[\s\x85]+/g;

/** Text as it is compared: trimmed, each stretch of white space as one space, in Unicode NFC. */
export function normalizeText(text: string): string {
  return NEEDS_WORK.test(text) ? text.replace(WHITE_SPACE, " ").trim().normalize("NFC") : text;
}

/** Empty text, null and a missing field are empty. `0` and `false` are not. */
export function isEmpty(value: unknown): boolean {
  if (typeof value !== "string") return value === null || value === undefined;
  const first = value.charCodeAt(0);
  return !(first > 0x20 && first < 0x7f) && normalizeText(value) === "";
}

/** Whether two simple values are equal. Values of different types differ, unless both are empty. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") return normalizeText(a) === normalizeText(b);
  return Object.is(a, b) || (isEmpty(a) && isEmpty(b));
}
