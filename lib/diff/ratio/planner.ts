import { BlockIndex } from "./blocks";
import type { Buckets } from "./buckets";
import type { Pool, Strategy } from "./pool";
import { Search } from "./search";
import { TextIndex } from "./texts";

/** Every strategy gives buckets that hold all the rows that reach a ratio. This picks the smallest. */
export class Planner {
  /** Of the last plan. */
  strategy: Strategy = "remaining";
  private readonly texts: TextIndex;
  private readonly blocks: BlockIndex;
  private remaining?: Buckets;
  private wasCostly = false;

  constructor(private readonly pool: Pool) {
    this.texts = new TextIndex(pool);
    this.blocks = new BlockIndex(pool);
  }

  plan(row: number, target: number): Search {
    const { size, tuning } = this.pool;
    this.wasCostly = false;
    if (size > tuning.fewRows) {
      let best = this.texts.byRarest(row, target);
      this.strategy = "rarest";
      if (best.size <= tuning.fewRows) return best;
      this.wasCostly = true;
      best = this.smaller(best, this.blocks.search(row, target), "blocks");
      best = this.smaller(best, this.texts.byCombinations(row, target, best.size), "combinations");
      if (best.size < size) return best;
    }
    this.strategy = "remaining";
    const search = new Search(row, 0);
    search.add((this.remaining ??= this.pool.index([])));
    return search;
  }

  /** Records how many rows the last plan measured, which is what pays for finer indexes. */
  charge(work: number): void {
    if (!this.wasCostly) return;
    this.texts.charge(work);
    this.blocks.charge(work);
  }

  private smaller(best: Search, other: Search | null, strategy: Strategy): Search {
    if (!other || other.size >= best.size) return best;
    this.strategy = strategy;
    return other;
  }
}
