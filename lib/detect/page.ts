import type { Document } from "domhandler";
import { decodePage, extractPage, type Page } from "@/lib/extract";
import { baseUrlOf, languageOf, parseHtml } from "@/lib/extract/html";
import { readColumn, toRows } from "@/lib/extract/rows";
import { findInPage, htmlColumn } from "@/lib/extract/sources/html";
import type { Conventions, Listing } from "@/lib/extract/types";
import type { Field } from "@/lib/schemas/field";
import type { Cells } from "@/lib/schemas/rows";
import type { Source } from "@/lib/schemas/source";
import { cached } from "./tree";

/** A page that is decoded once, and parsed at most once however many robots are tried on it. */
export interface OpenPage extends Page {
  text: string;
}

export const openPage = (page: Page, encoding?: string): OpenPage => ({
  ...page,
  text: decodePage(page, encoding),
});

export const documentOf = cached((page: OpenPage): Document => parseHtml(page.text));

export const conventionsOf = cached((page: OpenPage): Conventions => ({
  baseUrl: baseUrlOf(documentOf(page), page.url),
  language: languageOf(documentOf(page)),
}));

/** Sites label their files carelessly, so the text decides wherever it can. */
export function formatOf({ text, contentType = "" }: OpenPage): "html" | "json" | "feed" | "csv" {
  const start = text
    .slice(0, 4096)
    .replace(/<\?[^>]*>|<!--[^]*?-->|<!DOCTYPE (?!html)[^>]*>/gi, "")
    .trimStart();
  if (/^<(rss|feed|rdf:rdf)[\s>]/i.test(start)) return "feed";
  if (/^[[{]/.test(start) && !/csv/.test(contentType))
    return /jsonfeed\.org\\?\/version/.test(start) ? "feed" : "json";
  const isFile = /csv|tab-separated/.test(contentType) && !start.startsWith("<");
  return isFile || !/<[a-z!][^>]*>|^</i.test(start) ? "csv" : "html";
}

/** Reads a page's rows with these fields, as a run would. */
export type ReadRows = (fields: Field[]) => Cells[];

export function rowReader(page: OpenPage, source: Source): ReadRows {
  if (source.type !== "html") return (fields) => extractPage({ source, fields }, page).rows;
  const rows = source.row ? findInPage(documentOf(page), source.row) : [documentOf(page)];
  const listing: Listing = {
    ...conventionsOf(page),
    count: rows.length,
    nothingMatched: false,
    column: (field) => htmlColumn(rows, field),
  };
  return (fields) =>
    toRows(
      fields.map((field) => readColumn(listing, field, page.url, [])),
      rows.length,
    );
}
