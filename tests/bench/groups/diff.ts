import { deepStrictEqual, ok } from "node:assert";
import { diffRows } from "@/lib/diff";
import { daffCounts, toDaffTable } from "../support/daff";
import { cpuTime } from "../support/measure";
import { generate, parseBoth, product, type Scenario } from "../support/rows";
import type { Benchmark } from "../support/types";

const few: Scenario = { make: product, editable: ["price", "stock"] };
const every: Scenario = { make: product, editable: ["price"], differing: "every row", turnover: true };

function againstDaff(
  name: string,
  count: number,
  scenario: Scenario,
  keyFields: string[],
  timesBetter: number,
) {
  const run: Benchmark["run"] = async () => {
    const { texts, counts } = generate(count, scenario);
    const ours = await cpuTime(
      () => parseBoth(texts),
      ([previous, current]) => diffRows(previous, current, { keyFields }).counts,
    );
    const theirs = await cpuTime(
      () => parseBoth(texts).map(toDaffTable),
      (tables) => daffCounts(tables, keyFields),
    );
    deepStrictEqual(ours.answer, counts);
    // With no key, daff guesses, and pairs a few unrelated rows in 100,000.
    const leeway = keyFields.length > 0 ? 0 : count / 10_000;
    deepStrictEqual(theirs.answer.existed, counts.existed);
    ok(Math.abs(theirs.answer.changed - counts.changed) <= leeway, JSON.stringify(theirs.answer));
    return [{ unit: "ms", ours: ours.ms, against: "daff", theirs: theirs.ms, target: { timesBetter } }];
  };
  return { name, run };
}

export const benchmarks: Benchmark[] = [
  againstDaff("keyed", 100_000, few, ["id"], 8),
  againstDaff("keyed-shuffled", 100_000, { ...few, shuffled: true }, ["id"], 5),
  againstDaff("keyless-20k", 20_000, few, [], 30),
  againstDaff("keyless", 100_000, few, [], 30),
  againstDaff("keyless-shuffled", 100_000, { ...few, shuffled: true }, [], 30),
  againstDaff("keyless-every-row-20k", 20_000, every, [], 10),
  againstDaff("keyless-every-row", 100_000, every, [], 10),
  // daff's best case: it stops looking as soon as one column has paired every row.
  againstDaff("keyless-no-turnover", 100_000, { ...every, turnover: false }, [], 10),
];
