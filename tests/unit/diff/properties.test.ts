import fc from "fast-check";
import { expect, test } from "vitest";
import { diffCells, diffRows, sameValue } from "@/lib/diff";
import { pairByRatio } from "@/lib/diff/ratio/pair";
import { DEFAULT_TUNING } from "@/lib/diff/ratio/pool";
import { referenceDiff } from "./reference";

const NAMES = ["__proto__", "constructor", "a.b", "", "toString", "x y", "7"];
const ODD_VALUES = [null, "", " \t", 0, -0, 1, 1.5, "1", true, false, "é", "e\u0301", "a b", " a\u00a0\n b "];
const upTo = (count) => [...Array(count).keys()];

/** Two lists that are partly related, over so few values that ties and duplicates are common. */
const tables = (maxRows, maxWidth) =>
  fc
    .record({
      width: fc.integer({ min: 1, max: maxWidth }),
      keys: fc.constantFrom(0, 0, 1, 2),
      distinct: fc.constantFrom(1, 2, 3, 6, 40),
      odd: fc.constantFrom(0, 0.1, 0.6),
      edits: fc.constantFrom(0.05, 0.3, 1),
      hasClock: fc.boolean(),
      sizes: fc.tuple(fc.nat(maxRows), fc.nat(maxRows)),
      seed: fc.integer({ min: 1, max: 2 ** 31 - 2 }),
    })
    .map(({ width, keys, distinct, odd, edits, hasClock, sizes, seed }) => {
      let state = seed;
      const random = () => (state = (state * 48271) % (2 ** 31 - 1)) / 2 ** 31;
      const pick = (list) => list[Math.floor(random() * list.length)];
      const value = () => (random() < odd ? pick(ODD_VALUES) : `v${Math.floor(random() * distinct)}`);
      const columns = upTo(width + keys);
      const previous = upTo(sizes[0]).map(() => columns.map(value));
      const current = upTo(sizes[1]).map(() =>
        (pick(previous) ?? columns.map(value)).map((cell) => (random() < edits ? value() : cell)),
      );
      if (hasClock) for (const row of current) row[row.length - 1] = random() < 0.8 ? "now" : null;
      const names = columns.map((column) => NAMES[column] ?? `field ${column}`);
      const options = { keyColumns: columns.slice(0, keys), valueColumns: columns.slice(keys), names };
      return { previous, current, options };
    });

const check = (arbitrary, numRuns, predicate) =>
  fc.assert(fc.property(arbitrary, predicate), { numRuns, seed: Number(process.env.SEED ?? 1) });

test.each([
  [8, 5, 2000],
  [120, 12, 200],
  [60, 40, 60],
])("agrees with the all-pairs reading, up to %i rows of %i fields", (rows, width, runs) => {
  check(tables(rows, width), runs, ({ previous, current, options }) => {
    const { warnings: _, ...diff } = diffCells(previous, current, options);
    expect(diff).toEqual(referenceDiff(previous, current, options));
  });
});

test.each([
  ["cheap indexes", { ...DEFAULT_TUNING, indexCost: 0.05 }],
  ["indexes that cost nothing", { fewRows: 0, indexCost: 0, maxEntries: 20_000 }],
  ["little memory for indexes", { fewRows: 1, indexCost: 0.1, maxEntries: 1500 }],
])("every strategy agrees with the all-pairs reading, under %s", (_, tuning) => {
  const uses = { rarest: 0, combinations: 0, blocks: 0, remaining: 0, resumed: 0 };
  const onSearch = (strategy) => uses[strategy]++;
  check(fc.tuple(tables(100, 9), fc.boolean()), 200, ([{ previous, current, options }, shareKey]) => {
    // A number that differs between the sides leaves every row to the ratio.
    const before = previous.map((row) => ["key", 1, ...row]);
    const after = current.map((row) => ["key", 2, ...row]);
    const valueColumns = upTo(options.names.length + 2).slice(1);
    const rows = [...before, ...after];
    const table = { rows, firstCurrent: before.length, keyColumns: [], valueColumns, nameOf: String };
    const { partners } = pairByRatio(table, shareKey ? 0 : 0.5, { ...tuning, onSearch });

    const expected = referenceDiff(before, after, { keyColumns: shareKey ? [0] : [], valueColumns }).partners;
    const shareText = (a, b) =>
      valueColumns.some((at) => typeof a[at] === "string" && a[at].trim() && sameValue(a[at], b[at]));
    expect(partners).toEqual(
      expected.map((at, index) => (at >= 0 && shareText(before[at], after[index]) ? at : -1)),
    );
  });
  for (const count of Object.values(uses)) expect(count, JSON.stringify(uses)).toBeGreaterThan(10);
});

test("objects give the same diff as arrays, whatever their names, property order and missing fields", () => {
  check(tables(12, 6), 500, ({ previous, current, options }) => {
    const { names, keyColumns } = options;
    const entries = (row) => row.map((cell, at) => [names[at], cell]).filter(([, cell]) => cell !== null);
    const byName = diffRows(
      previous.map((row) => Object.fromEntries(entries(row))),
      current.map((row) => Object.fromEntries(entries(row).reverse())),
      { keyFields: keyColumns.map((column) => names[column]) },
    );
    for (const change of byName.changes.values()) {
      change.fields = change.fields.map((name) => names.indexOf(name)).sort();
    }
    expect(byName).toEqual(diffCells(previous, current, options));
  });
});

test("applying a diff to the old rows gives the new ones", () => {
  check(tables(60, 8), 300, ({ previous, current, options }) => {
    const { partners, changes, deleted } = diffCells(previous, current, options);
    const left = new Map(previous.entries());
    for (const at of deleted) expect(left.delete(at)).toBe(true);
    partners.forEach((at, index) => {
      if (at === -1) return;
      const row = [...left.get(at)];
      left.delete(at);
      for (const column of changes.get(index)?.fields ?? []) row[column] = current[index][column];
      expect(row.filter((cell, column) => !sameValue(cell, current[index][column]))).toEqual([]);
    });
    expect(left.size).toBe(0);
  });
});
