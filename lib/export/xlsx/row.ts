import { Failure } from "@/lib/schemas/failure";
import type { SimpleValue, Value } from "@/lib/schemas/rows";
import { flatten, FORMULA_START } from "../spreadsheet";
import { STYLE } from "./parts";

const MAX_CELL_LENGTH = 32_767;
const MAX_COLUMNS = 16_384;
/** Leaves room in a cell for the note that says where its text goes on. */
const PIECE_LENGTH = 32_700;
/** Excel keeps 15 digits, so it would round a longer id. */
const FIRST_ROUNDED_INTEGER = 1e15;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
// Markup, what XML cannot hold, and an underscore that would start the format's own `_x0000_` escape.
// oxlint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/g;

const columnNames: string[] = [];

/** One `<row>`. Text too long for its cell goes on in spare cells, right of the last column. */
export function rowXml(values: Value[], rowNumber: number, style?: number): string {
  const cells = values.map(flatten);
  const row = String(rowNumber);
  let xml = `<row r="${row}">`;
  for (let column = 0; column < cells.length; column++) {
    let cell = cells[column];
    if (typeof cell === "string" && cell.length > MAX_CELL_LENGTH) cell = spill(cell, cells, row);
    if (cell !== null) xml += cellXml(cell, columnName(column) + row, style);
  }
  return `${xml}</row>`;
}

/** Appends all but the first piece of the text to `cells`, and gives the first with its note. */
function spill(text: string, cells: SimpleValue[], row: string): string {
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const splitsPair = (text.codePointAt(start + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    pieces.push(text.slice(start, (start += PIECE_LENGTH - Number(splitsPair))));
  }
  const first = columnName(cells.length) + row;
  if (cells.push(...pieces.slice(1)) > MAX_COLUMNS) {
    throw new Failure(
      "too_large",
      `Row ${row} holds more text than a row in Excel can. Export as CSV or JSON.`,
    );
  }
  const last = columnName(cells.length - 1) + row;
  return `${pieces[0]} [continued in ${first === last ? first : `${first}:${last}`}]`;
}

function cellXml(value: string | number | boolean, address: string, style?: number): string {
  if (typeof value === "boolean") return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === "number" && fitsExcel(value)) return `<c r="${address}"><v>${value}</v></c>`;
  const text = String(value);
  style ??= FORMULA_START.test(text) ? STYLE.keptAsText : undefined;
  const attributes = style === undefined ? "" : ` s="${style}"`;
  const space = text.trim().length < text.length || text.includes("\n") ? ' xml:space="preserve"' : "";
  const content = text.search(NEEDS_ESCAPE) < 0 ? text : text.replace(NEEDS_ESCAPE, escape);
  return `<c r="${address}"${attributes} t="inlineStr"><is><t${space}>${content}</t></is></c>`;
}

function fitsExcel(number: number): boolean {
  return (
    Math.abs(number) < FIRST_ROUNDED_INTEGER || (Number.isFinite(number) && !Number.isSafeInteger(number))
  );
}

function escape(character: string): string {
  return ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}

function columnName(column: number): string {
  return (columnNames[column] ??=
    (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26)));
}
