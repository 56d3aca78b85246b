import { Failure } from "@/lib/schemas/failure";
import type { Field } from "@/lib/schemas/field";
import type { Recipe } from "@/lib/schemas/robot";
import type { Cells, Value } from "@/lib/schemas/rows";
import type { Source, SourceType } from "@/lib/schemas/source";
import { decodePage, encodingProblem } from "./decode";
import { checkRowCount, refuseWebPage, unreadable } from "./failures";
import { recipeIssues } from "./issues";
import { isObject } from "./json";
import { PAGE_ADDRESS, wantedName } from "./names";
import { readColumn, toRows, withoutSkippedRows } from "./rows";
import { readCsv } from "./sources/csv";
import { readFeed } from "./sources/feed";
import { readHtml } from "./sources/html";
import { propertyColumn, readJson } from "./sources/json";
import { readJsonLd, readJsonLdDetail } from "./sources/json-ld";
import { readTable } from "./sources/table";
import type { ExtractedPage, ExtractedRows, Listing, Page, ReadRequest } from "./types";

export { decodePage } from "./decode";
export { recipeIssues } from "./issues";
export { parseJson } from "./json";
export { withoutSkippedRows } from "./rows";
export type { ExtractedPage, ExtractedRows, Page } from "./types";

const READERS: Record<SourceType, (request: ReadRequest) => Listing> = {
  html: readHtml,
  table: readTable,
  json: readJson,
  jsonld: readJsonLd,
  feed: readFeed,
  csv: readCsv,
  push() {
    throw new Failure("invalid_input", "A push robot reads no pages: its rows are posted to the API.");
  },
};

const checked = new WeakSet<Recipe>();

/** A preview's recipe has not been saved, so nothing has checked its selectors yet. */
function checkRecipe(recipe: Recipe): void {
  if (checked.has(recipe)) return;
  const issues = recipeIssues(recipe);
  if (issues.length > 0) throw Failure.invalid(issues);
  checked.add(recipe);
}

/** Garbled text fails a data file, until its `encoding` is set. A web page often has a stray byte far from its rows, so it only warns. */
function requestFor(source: Source, fields: Field[], page: Page): ReadRequest {
  const text = decodePage(page, source.encoding);
  const problem = encodingProblem(page, text, source.encoding);
  if (problem && !source.encoding && (source.type === "csv" || source.type === "json")) {
    refuseWebPage(text, source.type.toUpperCase());
    throw unreadable(problem);
  }
  const read = fields.filter(({ selector }) => selector !== PAGE_ADDRESS);
  return { text, url: page.url, source, fields: read, warnings: problem ? [problem] : [] };
}

/** Filters on detail fields wait until the detail pages are read. */
function withoutSkippedListRows(recipe: Recipe, rows: Cells[]): Cells[] {
  const skipRows = recipe.skipRows?.filter(({ field }) =>
    recipe.fields.some(({ name, detail }) => name === field && !detail),
  );
  return withoutSkippedRows({ ...recipe, skipRows }, rows);
}

/** Reads the rows of one list page. */
export function extractPage(recipe: Recipe, page: Page): ExtractedPage {
  checkRecipe(recipe);
  const { source, fields } = recipe;
  const request = requestFor(
    source,
    fields.filter(({ detail }) => !detail),
    page,
  );
  const { warnings } = request;
  const listing = READERS[source.type](request);
  const columns = fields.map((field) =>
    field.detail ? undefined : readColumn(listing, field, page.url, warnings),
  );
  const foundNothing = (): boolean =>
    request.fields.length > 0 && request.fields.every((field) => listing.column(field)[0] === null);
  const looksBlank = request.fields.every((field) => columns[fields.indexOf(field)]?.[0] === null);
  return {
    rows: withoutSkippedListRows(recipe, toRows(columns, listing.count)),
    matched: listing.count,
    nothingMatched: listing.nothingMatched || Boolean(listing.mustHoldValue && looksBlank && foundNothing()),
    next: listing.next,
    cursor: listing.cursor,
    warnings: [...new Set(warnings)],
  };
}

/** Reads the `detail` fields of one row from its detail page. `cells` is keyed by the field's position. */
export function extractDetail(recipe: Recipe, page: Page): { cells: Map<number, Value>; warnings: string[] } {
  checkRecipe(recipe);
  const { type, row, encoding } = recipe.source;
  const fields = recipe.fields.filter(({ detail }) => detail);
  // The `encoding` of a feed or CSV file says nothing about the pages that it links to.
  const source: Source = {
    type: type === "json" ? "json" : "html",
    encoding: type === "feed" || type === "csv" ? undefined : encoding,
  };
  const request = requestFor(source, fields, page);
  const listing = type === "jsonld" ? readJsonLdDetail(request, row) : READERS[source.type](request);
  const cells = new Map(
    fields.map((field) => [
      recipe.fields.indexOf(field),
      readColumn(listing, field, page.url, request.warnings)[0] ?? null,
    ]),
  );
  return { cells, warnings: request.warnings };
}

/** Reads the rows that were posted to a push robot. */
export function extractPushed(recipe: Recipe, items: unknown[]): ExtractedRows {
  checkRowCount(items.length);
  const stray = items.findIndex((item) => !isObject(item));
  if (stray >= 0)
    throw unreadable(`Row ${stray + 1} is not an object. Post rows like {"rows": [{"name": "value"}]}.`);
  const warnings: string[] = [];
  const listing: Listing = {
    count: items.length,
    nothingMatched: false,
    column: (field) => propertyColumn(items as Value[], [wantedName(field)], field, warnings),
  };
  const columns = recipe.fields.map((field) => readColumn(listing, field, null, warnings));
  return { rows: withoutSkippedRows(recipe, toRows(columns, items.length)), warnings };
}
