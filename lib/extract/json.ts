import { LIMITS } from "@/lib/schemas/limits";
import type { Value } from "@/lib/schemas/rows";
import { checkRowCount, quote, refuseWebPage, tooDeep, tooMany, unreadable } from "./failures";

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, MINUS, ZERO, NINE] = Array.from(
  '"\\[]{}-09',
  (sign) => sign.charCodeAt(0),
);
const COMMA = 44;
const MAX_CONTAINERS = 10_000_000;
const LONGEST_SAFE_INTEGER = 15;

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end > 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

function isInNumber(code: number): boolean {
  return (
    (code >= ZERO && code <= NINE) || code === 46 || code === MINUS || code === 43 || (code | 32) === 101
  );
}

/**
 * One pass that refuses deep nesting and overlong lists before they take memory,
 * and puts quotes around integers that a double cannot hold.
 */
function protectBigIntegers(text: string): string {
  let result = "";
  let copied = 0;
  let depth = 0;
  let containers = 0;
  const lengths = new Int32Array(LIMITS.nesting + 1);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > LIMITS.nesting) throw tooDeep("The JSON");
      if (++containers > MAX_CONTAINERS) throw tooMany("The JSON", MAX_CONTAINERS, "objects and lists");
      lengths[depth] = 1;
    } else if (code === COMMA) {
      if (++lengths[depth] > LIMITS.rows) checkRowCount(lengths[depth]);
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === MINUS || (code >= ZERO && code <= NINE)) {
      const start = at;
      while (isInNumber(text.charCodeAt(at + 1))) at++;
      if (at - start < LONGEST_SAFE_INTEGER) continue;
      const digits = text.slice(start, at + 1);
      if (!/^-?[1-9]\d*$/.test(digits) || Number.isSafeInteger(Number(digits))) continue;
      result += `${text.slice(copied, start)}"${digits}"`;
      copied = at + 1;
    }
  }
  return result + text.slice(copied);
}

function describeMistake(json: string, error: Error): string {
  if (json.trim() === "") return "it is empty.";
  const position = Number(/at position (\d+)/.exec(error.message)?.[1]);
  if (position >= json.trimEnd().length || /end of JSON|Unterminated/.test(error.message))
    return "it ends too early, so it may have been cut short.";
  if (Number.isNaN(position))
    return `${error.message
      .replace(/ is not valid JSON$/, "")
      .replace(/[\s\0]+/g, " ")
      .toWellFormed()}.`;
  const line = json.slice(0, position).split("\n", 1_000_000).length;
  return `${error.message.replace(/( in JSON)? at position.*/, "")} on line ${line}, at ${quote(json.slice(position))}.`;
}

/** `JSON.parse`, except that integers too big for a number keep their digits, as text. */
export function parseJson(text: string): Value {
  const json = protectBigIntegers(text.startsWith("\uFEFF") ? text.slice(1) : text);
  try {
    return JSON.parse(json) as Value;
  } catch (error) {
    refuseWebPage(text, "JSON");
    throw unreadable(`This is not valid JSON: ${describeMistake(json, error as Error)}`);
  }
}

export function isObject(value: unknown): value is Record<string, Value> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
