import type { Field } from "@/lib/schemas/field";
import type { Source } from "@/lib/schemas/source";
import type { Cells, Value } from "@/lib/schemas/rows";

export interface Page {
  /** The final address, after redirects. */
  url: string;
  contentType?: string;
  /** Bytes as received, or text from the browser. */
  body: Uint8Array | string;
}

export interface ExtractedRows {
  /** One cell for each field of the recipe. Detail fields and empty values are null. */
  rows: Cells[];
  /** One for each kind of problem, never one for each row. */
  warnings: string[];
}

export interface ExtractedPage extends ExtractedRows {
  /** The number of items before row filters. */
  matched: number;
  /** The rows were not found, and nothing says that the list is truly empty. */
  nothingMatched: boolean;
  /** The absolute address of the next page. */
  next?: string;
  cursor?: string;
}

/** What a page says about how its values are written. */
export interface Conventions {
  baseUrl?: string;
  language?: string;
  /** Set for CSV files, which declare no language and follow the habits of spreadsheets. */
  delimiter?: string;
}

/** The items of one page, whatever its format. */
export interface Listing extends Conventions, Pick<ExtractedPage, "nothingMatched" | "next" | "cursor"> {
  count: number;
  /** The page itself is the one row, and nothing excuses it for holding no value at all. */
  mustHoldValue?: boolean;
  /** A field's values as the source gives them, one for each item. */
  column(field: Field): Value[];
}

export interface ReadRequest {
  text: string;
  url: string;
  source: Source;
  /** The fields that will be asked for. */
  fields: Field[];
  warnings: string[];
}
