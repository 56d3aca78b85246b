import { NONE } from "../types";
import type { Buckets } from "./buckets";
import { type Codes, measure, type Ratio } from "./codes";

/** A walk through some buckets for the earliest free baseline row that reaches a ratio with `row`. */
export class Search {
  private readonly lists: Buckets[] = [];
  private readonly cursors: number[] = [];
  /** How many rows the buckets held when they were built. */
  size = 0;
  /** How many rows have been measured. */
  work = 0;
  /** No row that was passed, and none outside the buckets, has a higher ratio than this. */
  ceiling: number;

  constructor(
    readonly row: number,
    ceilingOutside: number,
  ) {
    this.ceiling = ceilingOutside;
  }

  add(buckets: Buckets): void {
    const bucket = buckets.bucketOf(this.row);
    const entry = bucket === NONE ? NONE : buckets.first(bucket);
    if (entry === NONE) return;
    this.lists.push(buckets);
    this.cursors.push(entry);
    this.size += buckets.sizes[bucket];
  }

  /** Gives the row or -1. Called again, it goes on from where it stopped. */
  find(codes: Codes, isTaken: Uint8Array, target: number): number {
    const { lists, cursors } = this;
    const ratio: Ratio = { same: 0, of: 0 };
    let earliest = codes.baselineCount;
    // The buckets take turns, so that a long fruitless one cannot delay an early find in another.
    for (let turn = 2, isOpen = true; isOpen; turn *= 2) {
      isOpen = false;
      for (let index = 0; index < lists.length; index++) {
        const list = lists[index];
        let entry = cursors[index];
        for (let steps = 0; entry !== NONE && list.rows[entry] < earliest; entry = list.after(entry)) {
          const candidate = list.rows[entry];
          if (isTaken[candidate]) continue;
          if (steps++ === turn) {
            isOpen = true;
            break;
          }
          this.work++;
          measure(codes, this.row, candidate, ratio);
          const value = ratio.same / ratio.of;
          if (value >= target) {
            earliest = candidate;
            break;
          }
          if (value > this.ceiling) this.ceiling = value;
        }
        cursors[index] = entry;
      }
    }
    return earliest < codes.baselineCount ? earliest : NONE;
  }
}
