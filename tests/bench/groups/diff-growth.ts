// The shapes of data that tempt a matcher into comparing all pairs, each against itself at a tenth of the size.
import { ok } from "node:assert";
import { diffRows } from "@/lib/diff";
import { cpuTime } from "../support/measure";
import { generate, grid, type MakeRow, parseBoth, product, type Scenario } from "../support/rows";
import type { Benchmark } from "../support/types";

function growth(name: string, count: number, scenario: Scenario, keyFields: string[] = []): Benchmark {
  // The small case runs ten times in a round, or the compiler's warm-up would flatter the ratio.
  const measure = async (size: number, repeats: number): Promise<number> => {
    const { texts, counts: made } = generate(size, scenario);
    const { ms, answer } = await cpuTime(
      () => Array.from({ length: repeats }, () => parseBoth(texts)),
      (inputs) => inputs.map(([previous, current]) => diffRows(previous, current, { keyFields }).counts)[0],
    );
    // Among look-alikes, the rules may pair other rows than the generator did, so only a floor is known.
    ok(answer.existed + answer.changed >= 0.9 * (made.existed + made.changed));
    return ms / repeats;
  };
  const run: Benchmark["run"] = async () => {
    const [theirs, ours] = [await measure(count / 10, 10), await measure(count, 1)];
    const against = `${(count / 10).toLocaleString("en")} rows`;
    return [{ unit: "ms", ours, against, theirs, target: { atMostTimes: 20 } }];
  };
  return { name, run };
}

const edited = (make: MakeRow): Scenario => ({
  make,
  differing: "every row",
  reusesValues: true,
  shuffled: true,
});
const unrelated = (make: MakeRow): Scenario => ({ make, differing: "unrelated" });
const oneKey =
  (make: MakeRow): MakeRow =>
  (id, random) => ({ ...make(id, random), id: "same" });

export const benchmarks: Benchmark[] = [
  growth("30-fields", 100_000, edited(grid(30, 1000))),
  growth("30-fields-few-values", 100_000, edited(grid(30, 3))),
  growth("few-values", 100_000, edited(grid(8, 10))),
  growth("few-values-clock", 100_000, { make: grid(8, 3), differing: "every row", editable: ["field0"] }),
  growth("few-values-unrelated", 100_000, unrelated(grid(8, 10))),
  growth("many-empties", 100_000, edited(grid(20, 1000, 70))),
  growth("many-empties-few-values", 100_000, edited(grid(12, 5, 50))),
  growth("many-empties-unrelated", 100_000, unrelated(grid(20, 20, 70))),
  growth("all-different", 100_000, unrelated(product)),
  growth("one-key", 10_000, { make: oneKey(product), differing: "every row", editable: ["price"] }, ["id"]),
  growth("one-key-unrelated", 10_000, unrelated(oneKey(product)), ["id"]),
];
