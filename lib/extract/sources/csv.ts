import Papa from "papaparse";
import { checkRowCount, quote, refuseWebPage, unreadable } from "../failures";
import { wantedName } from "../names";
import type { Listing, ReadRequest } from "../types";
import { columnOf, distinctHeaders, missingColumns } from "./columns";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_SEARCH = { lines: 50, characters: 256 * 1024 };

export interface CsvHeader {
  delimiter: string;
  /** The number of records above the header: titles, notes and blank lines. */
  skipped: number;
  headers: string[];
}

const isBlank = (cell: string): boolean => cell.trim() === "";
const withUnixLineEnds = (text: string): string =>
  text.includes("\r") ? text.replace(/\r+\n?/g, "\n") : text;

/**
 * Finds the separator and the header line together: the first line that names most of the `wanted` columns.
 * With none of them to go by, the first line that is as wide as most lines are.
 */
export function findCsvHeader(
  text: string,
  wanted: string[] = [],
  delimiter?: string,
): CsvHeader | undefined {
  const start = withUnixLineEnds(text.slice(0, HEADER_SEARCH.characters));
  let best: CsvHeader | undefined;
  let bestScore = -1;
  for (const candidate of delimiter ? [delimiter] : DELIMITERS) {
    const lines = Papa.parse<string[]>(start, {
      delimiter: candidate,
      newline: "\n",
      preview: HEADER_SEARCH.lines,
    }).data;
    for (const [skipped, cells] of lines.entries()) {
      const filled = cells.filter((cell) => !isBlank(cell)).length;
      if (filled === 0) continue;
      const headers = distinctHeaders(cells);
      const named = wanted.filter((name) => columnOf(headers, name) >= 0).length;
      const alike = lines.filter(({ length }) => length === cells.length).length;
      const looksLikeHeader = filled > 1 && filled * 2 > cells.length;
      const score = named * (HEADER_SEARCH.lines + 1) + (looksLikeHeader ? alike : 0);
      if (score > bestScore) [best, bestScore] = [{ delimiter: candidate, skipped, headers }, score];
      if (named > 0 && named === wanted.length && looksLikeHeader) break;
    }
  }
  return best;
}

export function readCsv({ text: given, url, source, fields, warnings }: ReadRequest): Listing {
  refuseWebPage(given, "a CSV file");
  const text = withUnixLineEnds(given);
  const wanted = fields.map(wantedName);
  const header = findCsvHeader(text, wanted, source.delimiter);
  if (!header) throw unreadable("The CSV file is empty: it has not even a header line.");
  const { delimiter, skipped, headers } = header;
  const positions = wanted.map((name) => columnOf(headers, name));
  const missing = wanted.filter((_, index) => positions[index] < 0);
  if (missing.length > 0)
    throw missingColumns(
      "The CSV file",
      missing,
      headers,
      headers.length === 1 ? ", or set the source's `delimiter`" : "",
    );

  const columns = wanted.map((): (string | null)[] => []);
  const short = { count: 0, first: "" };
  let headerCells: string[] = [];
  let [record, count, lineStart] = [-1, 0, 0];
  const describeLine = (start: number): string =>
    `${text.slice(0, start).split("\n").length} (${quote(text.slice(start, start + 200).split("\n")[0])})`;

  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole file into lines first, before the row limit can refuse it.
    fastMode: false,
    step({ data: cells, errors, meta }) {
      const start = lineStart;
      lineStart = meta.cursor;
      if (++record === skipped) headerCells = cells;
      if (errors.length > 0)
        throw unreadable(
          `Line ${describeLine(start)} of the CSV file has a quotation mark that is not closed, or not doubled. The file may be damaged or cut short.`,
        );
      if (record <= skipped || cells.every(isBlank)) return;
      if (headerCells.length > 1 && headerCells.every((cell, index) => cell === cells[index])) return;
      if (cells.length > headers.length && !cells.slice(headers.length).every(isBlank))
        throw unreadable(
          `Line ${describeLine(start)} of the CSV file has ${cells.length} values, but the header has ${headers.length}. A value that holds ${JSON.stringify(delimiter)} needs quotation marks; if that is not the separator, set the source's \`delimiter\`.`,
        );
      if (positions.some((position) => position >= cells.length) && short.count++ === 0)
        short.first = describeLine(start);
      checkRowCount(++count);
      for (let index = 0; index < positions.length; index++)
        columns[index].push(cells[positions[index]] ?? null);
    },
  });

  if (short.count > 0)
    warnings.push(
      `${short.count} of the CSV file's lines had fewer values than the header, first line ${short.first}. The missing values are empty.`,
    );
  return {
    count,
    nothingMatched: false,
    baseUrl: url,
    delimiter,
    column: (field) => columns[fields.indexOf(field)],
  };
}
