import Papa from "papaparse";
import { CHANGE_FIELD, type SimpleValue, type Value } from "@/lib/schemas/rows";
import { type Batches, chunksOfLines } from "./chunks";
import { flatten, FORMULA_START } from "./spreadsheet";

// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK = "\ufeff";
// Spreadsheets can be set to split at these too.
const OTHER_DELIMITERS = /[;\t]/;
const OPTIONS = { quotes: (cell: unknown) => typeof cell === "string" && OTHER_DELIMITERS.test(cell) };

export async function* csvChunks(names: string[], batches: Batches): AsyncGenerator<string> {
  // Programs find `@change` by its name. It is our own fixed word and calls nothing, so it needs no guard.
  yield BYTE_ORDER_MARK + line(names.map((name) => (name === CHANGE_FIELD ? name : guard(name))));
  yield* chunksOfLines(names, batches, (cells) => line(cells.map(guard)));
}

function guard(value: Value): SimpleValue {
  return typeof value === "string" && FORMULA_START.test(value) ? `'${value}` : flatten(value);
}

function line(cells: SimpleValue[]): string {
  return `${Papa.unparse([cells], OPTIONS)}\r\n`;
}
