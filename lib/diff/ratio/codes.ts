import { groupRows } from "../groups";
import type { Table } from "../types";
import { isEmpty } from "../values";

/** A cell that counts on neither side of a ratio: a number, a boolean or an empty. */
export const NO_TEXT = 0;
/** Text that no row of the other side holds in that column, so it is never the same. */
const ONLY_IN_BASELINE = -1;
const ONLY_IN_CURRENT = -2;

/** The value fields of a table as small integers. Text that both sides hold has a positive code. */
export interface Codes {
  /** Row by row, `width` codes each. */
  cells: Int32Array;
  width: number;
  baselineCount: number;
  rowCount: number;
  /** By row: how many fields hold text, and how many hold text that the other side has too. */
  texts: Int32Array;
  shared: Int32Array;
  /** By column: the highest code. */
  highest: number[];
  /** By column: the share of all pairs of rows that have the same code there. */
  agreement: number[];
}

export function encode(table: Table): Codes {
  const { rows, firstCurrent } = table;
  const columns = table.valueColumns.filter((column) => rows.some((row) => isText(row[column])));
  const width = columns.length;
  const cells = new Int32Array(rows.length * width);
  const texts = new Int32Array(rows.length);
  const shared = new Int32Array(rows.length);
  const highest: number[] = [];
  const agreement: number[] = [];
  const codeOf = new Int32Array(rows.length);
  const currentCounts = new Int32Array(rows.length);

  columns.forEach((column, offset) => {
    const groups = groupRows(table, [column]);
    currentCounts.fill(0);
    for (let row = firstCurrent; row < rows.length; row++) currentCounts[groups[row]]++;
    let lastCode = 0;
    let agreeing = 0;
    for (let row = 0; row < rows.length; row++) {
      const group = groups[row];
      if (group === row) {
        if (!isText(rows[row][column])) codeOf[row] = NO_TEXT;
        else if (row >= firstCurrent) codeOf[row] = ONLY_IN_CURRENT;
        else codeOf[row] = currentCounts[row] > 0 ? ++lastCode : ONLY_IN_BASELINE;
      }
      const code = (cells[row * width + offset] = codeOf[group]);
      if (code !== NO_TEXT) texts[row]++;
      if (code > 0) shared[row]++;
      if (row < firstCurrent) agreeing += currentCounts[group];
    }
    highest.push(lastCode);
    agreement.push(agreeing / firstCurrent / (rows.length - firstCurrent));
  });
  return {
    cells,
    width,
    baselineCount: firstCurrent,
    rowCount: rows.length,
    texts,
    shared,
    highest,
    agreement,
  };
}

function isText(value: unknown): boolean {
  return typeof value === "string" && !isEmpty(value);
}

/** The two figures of a match ratio. `measure` fills one in place, since it runs very often. */
export interface Ratio {
  same: number;
  of: number;
}

export function measure({ cells, width }: Codes, a: number, b: number, ratio: Ratio): void {
  let same = 0;
  let neither = 0;
  for (let left = a * width, right = b * width, end = left + width; left < end; left++, right++) {
    // Sums in place of branches, which the processor could not predict.
    same += +(cells[left] === cells[right]);
    neither += +((cells[left] | cells[right]) === NO_TEXT);
  }
  ratio.same = same - neither;
  ratio.of = width - neither;
}
