import { NONE } from "../types";
import { chooseColumns, countChoices } from "./blocks";
import { Buckets } from "./buckets";
import { type Codes, countTexts } from "./codes";
import { Search } from "./search";

/** What steers the choice of strategy. No result depends on it. */
export interface Tuning {
  /** So few candidates are measured without a look for a better way. */
  fewRows: number;
  /** The cost of indexing one row once, where measuring a pair costs 1. */
  indexCost: number;
  /** The most entries that block indexes hold together, at 12 to 20 bytes each. */
  maxEntries: number;
  onSearch?(strategy: Strategy, search: Search): void;
}
export type Strategy = "rarest" | "blocks" | "remaining" | "resumed";

export const DEFAULT_TUNING: Tuning = { fewRows: 8, indexCost: 1, maxEntries: 12_000_000 };

interface BlockIndex {
  blocks: number;
  choices: Buckets[];
  /** Rows measured at this tolerance since the index was built. */
  work: number;
}

/** Picks the buckets in which a current row must meet every baseline row that reaches a given ratio. */
export class Planner {
  readonly isTaken: Uint8Array;
  freeCount: number;
  private free: Int32Array;
  private remaining?: Buckets;
  private readonly byColumn: Buckets[] = [];
  private readonly byTolerance = new Map<number, BlockIndex>();
  /** The columns in which any text is on both sides. */
  private readonly liveColumns: number[];
  private lastIndex?: BlockIndex;

  constructor(
    private readonly codes: Codes,
    candidates: Int32Array,
    private readonly tuning: Tuning,
  ) {
    this.isTaken = new Uint8Array(codes.baselineCount);
    this.free = candidates;
    this.freeCount = candidates.length;
    this.liveColumns = codes.highest.flatMap((highest, column) => (highest > 0 ? [column] : []));
  }

  take(row: number): void {
    this.isTaken[row] = 1;
    this.freeCount--;
  }

  plan(row: number, target: number): [Strategy, Search] {
    this.lastIndex = undefined;
    const { fewRows } = this.tuning;
    if (this.freeCount > fewRows) {
      const rarest = this.byRarestTexts(row, target);
      if (rarest.size <= fewRows) return ["rarest", rarest];
      const blocks = this.byBlocks(row, target);
      if (blocks && blocks.size < Math.min(rarest.size, this.freeCount)) return ["blocks", blocks];
      if (rarest.size < this.freeCount) return ["rarest", rarest];
    }
    const search = new Search(row, 0);
    search.add((this.remaining ??= this.index([])));
    return ["remaining", search];
  }

  /** Records how many rows the last plan measured. */
  charge(work: number): void {
    if (this.lastIndex) this.lastIndex.work += work;
  }

  /** A partner can lack only so many of the row's texts, so among one more than that it has at least one. */
  private byRarestTexts(row: number, target: number): Search {
    const { cells, width } = this.codes;
    const { texts, shared } = countTexts(this.codes, row);
    let probes = 1;
    while ((shared - probes) / texts >= target) probes++;

    const search = new Search(row, (shared - probes) / texts);
    const sizes = this.liveColumns.map((column) => {
      const code = cells[row * width + column];
      return code > 0 ? (this.byColumn[column] ??= this.index([column])).sizes[code] : NONE;
    });
    for (; probes > 0; probes--) {
      let rarest = NONE;
      for (let index = 0; index < sizes.length; index++) {
        if (sizes[index] !== NONE && (rarest === NONE || sizes[index] < sizes[rarest])) rarest = index;
      }
      search.add(this.byColumn[this.liveColumns[rarest]]);
      sizes[rarest] = NONE;
    }
    return search;
  }

  /** For rows whose every text is common: only several columns together narrow the field. */
  private byBlocks(row: number, target: number): Search | null {
    const { cells, width } = this.codes;
    const { texts, shared } = countTexts(this.codes, row);
    let lone = 0;
    let gaps = 0;
    for (const column of this.liveColumns) {
      if (cells[row * width + column] < 0) lone++;
      if (cells[row * width + column] === 0) gaps++;
    }
    // Besides its lone texts, a row loses least to a partner that fills its gaps.
    const ceilingAt = (differences: number): number => {
      const filled = Math.min(gaps, differences - lone);
      return (shared - (differences - lone - filled)) / (texts + filled);
    };
    let tolerance = lone;
    while (ceilingAt(tolerance + 1) >= target) tolerance++;

    const { choices } = (this.lastIndex = this.blockIndex(tolerance));
    if (choices.length === 0) return null;
    const search = new Search(row, ceilingAt(tolerance + 1));
    for (const buckets of choices) search.add(buckets);
    return search;
  }

  /** A finer index is built once the work done without it has come to what it costs. */
  private blockIndex(tolerance: number): BlockIndex {
    let index = this.byTolerance.get(tolerance);
    if (!index) this.byTolerance.set(tolerance, (index = { blocks: tolerance, choices: [], work: 0 }));
    const { indexCost, maxEntries } = this.tuning;
    const most = tolerance === 0 ? 1 : this.liveColumns.length;
    if (index.blocks >= most || index.work < this.freeCount * indexCost) return index;

    let blocks = index.blocks + 1;
    while (blocks < most && countChoices(blocks, tolerance) < 2 * index.choices.length) blocks++;
    const entries = countChoices(blocks, tolerance) * this.freeCount;
    if (entries > maxEntries || index.work < entries * indexCost) return index;

    this.byTolerance.delete(tolerance);
    let held = entries;
    for (const [other, { choices }] of [...this.byTolerance].reverse()) {
      held += choices.length * (choices[0]?.rows.length ?? 0);
      if (held > maxEntries) this.byTolerance.delete(other);
    }
    const choices = chooseColumns(this.liveColumns, this.codes.agreement, blocks, tolerance);
    index = { blocks, choices: choices.map((columns) => this.index(columns)), work: 0 };
    this.byTolerance.set(tolerance, index);
    return index;
  }

  private index(columns: readonly number[]): Buckets {
    if (this.free.length > this.freeCount) this.free = this.free.filter((row) => !this.isTaken[row]);
    return new Buckets(this.codes, columns, this.free, this.isTaken);
  }
}
