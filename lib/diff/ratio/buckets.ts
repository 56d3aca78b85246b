import { maskFor, mix, SEED } from "../hash";
import { NONE } from "../types";
import type { Codes } from "./codes";

/**
 * Baseline rows, bucketed by their codes in some columns. A bucket is a linked list in source order.
 * It may hold strangers whose hash collides, since every candidate is measured anyway.
 */
export class Buckets {
  private readonly mask: number;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  /** By bucket: how many rows it held when it was built. */
  readonly sizes: Int32Array;

  constructor(
    private readonly codes: Codes,
    private readonly columns: readonly number[],
    /** By entry: its baseline row. */
    readonly rows: Int32Array,
    private readonly isTaken: Uint8Array,
  ) {
    this.mask = maskFor(columns.length > 1 ? rows.length : (codes.highest[columns[0]] ?? 0));
    this.heads = new Int32Array(this.mask + 1).fill(NONE);
    this.sizes = new Int32Array(this.mask + 1);
    this.links = new Int32Array(rows.length);
    for (let entry = rows.length - 1; entry >= 0; entry--) {
      const bucket = this.bucketOf(rows[entry]);
      if (bucket === NONE) continue;
      this.links[entry] = this.heads[bucket];
      this.heads[bucket] = entry;
      this.sizes[bucket]++;
    }
  }

  /** The bucket for a row of either side, or -1 when no row of the other side can agree with it. */
  bucketOf(row: number): number {
    const { cells, width } = this.codes;
    const { columns } = this;
    if (columns.length === 1) return Math.max(cells[row * width + columns[0]], NONE);
    let hash = SEED;
    for (let index = 0; index < columns.length; index++) {
      const code = cells[row * width + columns[index]];
      if (code < 0) return NONE;
      hash = mix(hash, code);
    }
    return hash & this.mask;
  }

  /** The first entry of a bucket whose row is still free, or -1. */
  first(bucket: number): number {
    return (this.heads[bucket] = this.skipTaken(this.heads[bucket]));
  }

  after(entry: number): number {
    return (this.links[entry] = this.skipTaken(this.links[entry]));
  }

  private skipTaken(start: number): number {
    let entry = start;
    while (entry !== NONE && this.isTaken[this.rows[entry]]) entry = this.links[entry];
    return entry;
  }
}
