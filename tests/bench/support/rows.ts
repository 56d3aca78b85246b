// Seeded rows, and a later version of them with a known diff.

export type Row = Record<string, string | number | null>;
/** Gives a whole number below `limit`. */
export type Random = (limit: number) => number;
export type MakeRow = (id: number, random: Random) => Row;

export interface Scenario {
  make: MakeRow;
  /** The fields of which one changes in an edited row. */
  editable?: string[];
  /** Absent: 2% of the rows differ, half of them edited and the rest removed or added. */
  differing?: "every row" | "unrelated";
  /** With "every row": 1% of the rows are removed or added as well. */
  turnover?: boolean;
  /** Whether an edit takes the value of another generated row, and not a new one. */
  reusesValues?: boolean;
  shuffled?: boolean;
}

export function seeded(seed: number): Random {
  let state = seed;
  return (limit) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % limit;
  };
}

const WORDS = "oak pine steel glass desk chair lamp shelf small large round folding".split(" ");

export const product: MakeRow = (id, random) => ({
  id: `SKU-${id}`,
  title: `${WORDS[random(12)]} ${WORDS[random(12)]} ${WORDS[random(12)]} ${id}`,
  url: `https://shop.example/products/${id}`,
  brand: `Brand ${random(500)}`,
  category: `Category ${random(40)}`,
  price: `$${(random(100_000) / 100).toFixed(2)}`,
  stock: random(4) ? "In stock" : "Sold out",
  reviews: random(1000),
});

/** Rows of `fields` texts, each one of `distinct` values, or empty `emptyPercent` times in 100. */
export function grid(fields: number, distinct: number, emptyPercent = 0): MakeRow {
  const names = Array.from({ length: fields }, (_, index) => `field${index}`);
  return (_, random) =>
    Object.fromEntries(
      names.map((name) => [name, random(100) < emptyPercent ? null : `v${random(distinct)}`]),
    );
}

/** Both lists as JSON text, so that each measurement can parse strings that nothing has hashed yet. */
export function generate(count: number, scenario: Scenario) {
  const { make, differing, reusesValues, shuffled } = scenario;
  const random = seeded(count);
  const previous = Array.from({ length: count }, (_, id) => make(id, random));
  const editable = scenario.editable ?? Object.keys(previous[0]);
  const current: Row[] = [];
  const counts = { created: 0, changed: 0, existed: 0, deleted: 0 };
  previous.forEach((row, id) => {
    const dice = differing && !scenario.turnover ? 0 : random(200);
    if (differing === "unrelated" || dice === 2) current.push(make(count + id, random));
    if (differing === "unrelated" || dice === 3) {
      counts.deleted++;
    } else if (differing || dice < 2) {
      const field = editable[random(editable.length)];
      current.push({ ...row, [field]: reusesValues ? make(id, random)[field] : `edited ${id}` });
      counts.changed++;
    } else {
      current.push(row);
      counts.existed++;
    }
  });
  counts.created = current.length - counts.existed - counts.changed;
  for (let index = shuffled ? current.length - 1 : 0; index > 0; index--) {
    const other = random(index + 1);
    [current[index], current[other]] = [current[other], current[index]];
  }
  const texts = [JSON.stringify(previous), JSON.stringify(current)];
  return { texts, counts };
}

export function parseBoth(texts: string[]): Row[][] {
  return texts.map((text) => JSON.parse(text));
}
