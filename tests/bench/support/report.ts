import type { Result } from "./types";

const COLUMNS = { Benchmark: 26, Rowcall: 10, Against: 30, Ratio: 14, Target: 14, Verdict: 7 };

export function printHeader(): void {
  console.log(tableRow(Object.keys(COLUMNS)));
  console.log(tableRow(Object.values(COLUMNS).map((width) => "-".repeat(width))));
}

export function meetsTarget({ ours, theirs, target }: Result): boolean {
  return "timesBetter" in target ? theirs >= ours * target.timesBetter : ours <= theirs * target.atMostTimes;
}

export function describe(name: string, result: Result): string {
  const { ours, theirs, unit, against, target } = result;
  const figure = (value: number): string => `${Math.round(value).toLocaleString("en")} ${unit}`;
  const ratios =
    "timesBetter" in target
      ? [`${(theirs / ours).toFixed(1)}× better`, `at least ${target.timesBetter}×`]
      : [`${(ours / theirs).toFixed(1)}× as much`, `at most ${target.atMostTimes}×`];
  const verdict = meetsTarget(result) ? "met" : "MISSED";
  return tableRow([name, figure(ours), `${against}: ${figure(theirs)}`, ...ratios, verdict]);
}

function tableRow(cells: string[]): string {
  return `| ${Object.values(COLUMNS)
    .map((width, index) => cells[index].padEnd(width))
    .join(" | ")} |`;
}
