import daff from "daff";
import type { Row } from "./rows";

/** daff's own input form, a header and arrays. Making it is left out of daff's time. */
export function toDaffTable(rows: Row[]): unknown[][] {
  const names = Object.keys(rows[0]);
  return [names, ...rows.map((row) => names.map((name) => row[name]))];
}

/** Set for the least work: row order is ignored, and no unchanged row is shown. */
export function daffCounts([previous, current]: unknown[][][], keyFields: string[]) {
  const flags = new daff.CompareFlags();
  flags.ordered = false;
  flags.unchanged_context = 0;
  for (const name of keyFields) flags.addPrimaryKey(name);
  const alignment = daff
    .compareTables(new daff.TableView(previous), new daff.TableView(current), flags)
    .align();
  const lines: string[][] = [];
  new daff.TableDiff(alignment, flags).hilite(new daff.TableView(lines));
  const count = (mark: string): number => lines.filter((line) => line[0] === mark).length;
  const [created, changed, deleted] = [count("+++"), count("->"), count("---")];
  return { created, changed, existed: current.length - 1 - created - changed, deleted };
}
