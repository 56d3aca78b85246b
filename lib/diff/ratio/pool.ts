import { Buckets } from "./buckets";
import type { Codes } from "./codes";
import type { Search } from "./search";

export type Strategy = "rarest" | "combinations" | "blocks" | "remaining" | "resumed";

/** What steers the choice of strategy. No result depends on it. */
export interface Tuning {
  /** So few candidates are measured without a look for a better way. */
  fewRows: number;
  /** The cost of one index entry or one look-up, where measuring a pair costs 1. */
  indexCost: number;
  /** The most entries in each of the two kinds of costly index, at 12 to 24 bytes each. */
  maxEntries: number;
  onSearch?(strategy: Strategy, search: Search): void;
}

export const DEFAULT_TUNING: Tuning = { fewRows: 8, indexCost: 1, maxEntries: 12_000_000 };

/** The baseline rows that can still pair. */
export class Pool {
  readonly isTaken: Uint8Array;
  /** The columns in which any text is on both sides. */
  readonly liveColumns: number[];
  size: number;

  constructor(
    readonly codes: Codes,
    private free: Int32Array,
    readonly tuning: Tuning,
  ) {
    this.isTaken = new Uint8Array(codes.baselineCount);
    this.liveColumns = codes.highest.flatMap((highest, column) => (highest > 0 ? [column] : []));
    this.size = free.length;
  }

  take(row: number): void {
    this.isTaken[row] = 1;
    this.size--;
  }

  rows(): Int32Array {
    if (this.free.length > this.size) this.free = this.free.filter((row) => !this.isTaken[row]);
    return this.free;
  }

  index(columns: readonly number[], rows: Int32Array = this.rows()): Buckets {
    return new Buckets(this.codes, columns, rows, this.isTaken);
  }

  /** An index is built once the work done without it has come to what it costs. */
  isWorthIndexing(entries: number, work: number): boolean {
    return entries <= this.tuning.maxEntries && work >= entries * this.tuning.indexCost;
  }
}

/** In how many ways `count` of `total` things can be chosen. */
export function countChoices(total: number, count: number): number {
  let choices = count > total ? 0 : 1;
  for (let taken = 1; taken <= count; taken++) choices = (choices * (total - count + taken)) / taken;
  return choices;
}
