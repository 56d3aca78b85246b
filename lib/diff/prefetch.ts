import { type AnyRow, NONE } from "./types";

export const BATCH = 32;

/** Written to, or the compiler would drop the reads. */
const touched = new Int32Array(1);

/** Brings scattered rows into the processor's cache. In a loop this short, the waits for memory overlap. */
export function prefetch(rows: readonly AnyRow[], positions: Int32Array, from: number, to: number): void {
  for (let at = from; at < to; at++)
    if (positions[at] !== NONE && typeof rows[positions[at]] === "object") touched[0]++;
}
