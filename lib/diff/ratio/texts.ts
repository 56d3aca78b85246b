import type { Buckets } from "./buckets";
import { countChoices, type Pool } from "./pool";
import { Search } from "./search";

/** What an index costs before it holds a row, in entries. */
const INDEX_OVERHEAD = 50;

/** The rows that have shared text in all of some columns. Each child adds one later column. */
interface Node {
  columns: number[];
  buckets: Buckets;
  children: Node[];
}

/**
 * Finds partners by the texts that they must share. If a partner may lack `m` of a row's texts, then among
 * the row's `m + 1` rarest it has one, among the `m + 2` rarest it has two, and so on. One text is enough
 * when texts are rare. Combinations of several suit common texts in rows that are mostly empty.
 */
export class TextIndex {
  private readonly roots: Node[] = [];
  /** The most texts in a combination, and the entries that one more would take. */
  private depth = 1;
  private deeperEntries?: number;
  private heldEntries = 0;
  private work = 0;

  constructor(private readonly pool: Pool) {}

  charge(work: number): void {
    this.work += work;
  }

  byRarest(row: number, target: number): Search {
    return this.search(row, this.mayLack(row, target), 1);
  }

  /** Gives null unless it takes fewer look-ups than the `sizeToBeat` of another search. */
  byCombinations(row: number, target: number, sizeToBeat: number): Search | null {
    this.deepen();
    const { codes, tuning } = this.pool;
    const mayLack = this.mayLack(row, target);
    for (let depth = Math.min(this.depth, codes.shared[row] - mayLack); depth > 1; depth--) {
      const lookUps = countChoices(mayLack + depth, depth);
      if (4 * lookUps * tuning.indexCost < sizeToBeat) return this.search(row, mayLack, depth);
    }
    return null;
  }

  private mayLack(row: number, target: number): number {
    const { shared, texts } = this.pool.codes;
    let count = 0;
    while ((shared[row] - count - 1) / texts[row] >= target) count++;
    return count;
  }

  private search(row: number, mayLack: number, depth: number): Search {
    const { shared, texts } = this.pool.codes;
    const search = new Search(row, (shared[row] - mayLack - 1) / texts[row]);
    const columns = this.rarestColumns(row, mayLack + depth);
    this.addCombinations(search, null, columns, 0, depth);
    return search;
  }

  /** In column order. */
  private rarestColumns(row: number, count: number): number[] {
    const { cells, width } = this.pool.codes;
    const columns: number[] = [];
    const sizes: number[] = [];
    for (const column of this.pool.liveColumns) {
      const code = cells[row * width + column];
      if (code <= 0) continue;
      const size = this.child(null, column).buckets.sizes[code];
      if (columns.length === count && size >= sizes[count - 1]) continue;
      let place = Math.min(columns.length, count - 1);
      for (; place > 0 && sizes[place - 1] > size; place--) {
        sizes[place] = sizes[place - 1];
        columns[place] = columns[place - 1];
      }
      sizes[place] = size;
      columns[place] = column;
      if (columns.length === count && sizes[count - 1] <= 1) break;
    }
    return count > 1 ? columns.sort((a, b) => a - b) : columns;
  }

  private addCombinations(
    search: Search,
    parent: Node | null,
    columns: number[],
    from: number,
    count: number,
  ): void {
    for (let index = from; index + count <= columns.length; index++) {
      const node = this.child(parent, columns[index]);
      if (count === 1) search.add(node.buckets);
      else this.addCombinations(search, node, columns, index + 1, count - 1);
    }
  }

  private child(parent: Node | null, column: number): Node {
    return ((parent?.children ?? this.roots)[column] ??= this.build(parent, column));
  }

  private build(parent: Node | null, column: number): Node {
    const { cells, width } = this.pool.codes;
    const columns = [...(parent?.columns ?? []), column];
    const wider = parent?.buckets.rows ?? this.pool.rows();
    const rows = new Int32Array(wider.length);
    let count = 0;
    for (let entry = 0; entry < wider.length; entry++) {
      const row = wider[entry];
      if (cells[row * width + column] > 0 && !this.pool.isTaken[row]) rows[count++] = row;
    }
    return { columns, buckets: this.pool.index(columns, rows.slice(0, count)), children: [] };
  }

  private deepen(): void {
    const { pool, depth } = this;
    if (depth === pool.liveColumns.length || !pool.isWorthIndexing(pool.size, this.work)) return;
    this.deeperEntries ??= pool
      .rows()
      .reduce(
        (entries, row) => entries + countChoices(pool.codes.shared[row], depth + 1),
        INDEX_OVERHEAD * countChoices(pool.liveColumns.length, depth + 1),
      );
    if (!pool.isWorthIndexing(this.heldEntries + this.deeperEntries, this.work)) return;
    this.heldEntries += this.deeperEntries;
    this.deeperEntries = undefined;
    this.depth++;
  }
}
