import type { Buckets } from "./buckets";
import { NO_TEXT } from "./codes";
import { countChoices, type Pool } from "./pool";
import { Search } from "./search";

interface Split {
  blocks: number;
  choices: Buckets[];
  /** Rows measured at this tolerance since the split was made. */
  work: number;
}

/**
 * Finds partners for full rows whose every text is common. The columns are split into blocks. Two rows that
 * differ in at most `tolerance` columns agree in all but that many blocks, so they meet in the buckets of at
 * least one choice of the others. More blocks mean more choices to index, and fewer strangers in a bucket.
 */
export class BlockIndex {
  private readonly byTolerance = new Map<number, Split>();
  private lastSplit?: Split;

  constructor(private readonly pool: Pool) {}

  /** Counts toward the tolerance of the last search. */
  charge(work: number): void {
    if (this.lastSplit) this.lastSplit.work += work;
  }

  /** Gives null until an index has become worth its cost. */
  search(row: number, target: number): Search | null {
    const { cells, width, shared, texts } = this.pool.codes;
    let lone = 0;
    let gaps = 0;
    for (const column of this.pool.liveColumns) {
      if (cells[row * width + column] < 0) lone++;
      if (cells[row * width + column] === NO_TEXT) gaps++;
    }
    // Lone texts always differ. Of further differences, a filled gap costs less than a lost text.
    let further = 0;
    let ceiling: number;
    do {
      const filled = Math.min(gaps, ++further);
      ceiling = (shared[row] - (further - filled)) / (texts[row] + filled);
    } while (ceiling >= target);

    const { choices } = (this.lastSplit = this.splitFor(lone + further - 1));
    if (choices.length === 0) return null;
    const search = new Search(row, ceiling);
    for (const buckets of choices) search.add(buckets);
    return search;
  }

  private splitFor(tolerance: number): Split {
    const { pool, byTolerance } = this;
    let split = byTolerance.get(tolerance);
    if (!split) byTolerance.set(tolerance, (split = { blocks: tolerance, choices: [], work: 0 }));
    const most = tolerance === 0 ? 1 : pool.liveColumns.length;
    if (split.blocks >= most || !pool.isWorthIndexing(pool.size, split.work)) return split;

    let blocks = split.blocks + 1;
    while (blocks < most && countChoices(blocks, tolerance) < 2 * split.choices.length) blocks++;
    const entries = countChoices(blocks, tolerance) * pool.size;
    if (!pool.isWorthIndexing(entries, split.work)) return split;

    byTolerance.delete(tolerance);
    this.makeRoom(entries);
    const choices = choose(this.divide(blocks), blocks - tolerance).map((columns) => pool.index(columns));
    byTolerance.set(tolerance, (split = { blocks, choices, work: 0 }));
    return split;
  }

  /** Drops the oldest splits. */
  private makeRoom(entries: number): void {
    let held = entries;
    for (const [tolerance, { choices }] of [...this.byTolerance].reverse()) {
      held += choices.length * (choices[0]?.rows.length ?? 0);
      if (held > this.pool.tuning.maxEntries) this.byTolerance.delete(tolerance);
    }
  }

  /** Blocks in which two rows are about equally unlikely to agree by chance. */
  private divide(count: number): number[][] {
    const { agreement } = this.pool.codes;
    const blocks = Array.from({ length: count }, () => ({ columns: [] as number[], agreement: 1 }));
    for (const column of this.pool.liveColumns.toSorted((a, b) => agreement[a] - agreement[b])) {
      const weakest = blocks.reduce((a, b) => (b.agreement > a.agreement ? b : a));
      weakest.columns.push(column);
      weakest.agreement *= Math.min(agreement[column], 0.999);
    }
    return blocks.map(({ columns }) => columns);
  }
}

/** The columns of each way to choose `count` of the blocks. */
function choose(blocks: number[][], count: number): number[][] {
  if (count === 0) return [[]];
  if (count > blocks.length) return [];
  const [first, ...rest] = blocks;
  return [...choose(rest, count - 1).map((columns) => [...first, ...columns]), ...choose(rest, count)];
}
