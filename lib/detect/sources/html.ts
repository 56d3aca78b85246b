import type { Document, Element } from "domhandler";
import type { Source } from "@/lib/schemas/source";
import { SUBJECT_SCORE, type Draft } from "../draft";
import { discoverFields } from "../fields/discover";
import { findLists } from "../lists/find";
import type { List } from "../lists/rank";
import { findNextLink } from "../next-link";
import { documentOf, type OpenPage } from "../page";
import { selectorForNext } from "../selectors/next";
import { selectorForSet } from "../selectors/set";
import { jsonLdDrafts } from "./json-ld";
import { isSubject, singleDraft } from "./single";
import { tableDraft } from "./table";

const MAX_LISTS = 4;
/** An archive of more pages than this is watched at its newest end only. */
const ARCHIVE_PAGES = 100;
const WATCHED_PAGES = 5;

function paging(document: Document, url: string, records: Element[]): Pick<Source, "next" | "maxPages"> {
  const found = findNextLink(document, url, records);
  if (!found) return {};
  return {
    next: selectorForNext(document, found.link),
    ...(found.lastPage > ARCHIVE_PAGES && { maxPages: WATCHED_PAGES }),
  };
}

function listDrafts(document: Document, list: List): Draft[] {
  const cards: Draft = {
    source: { type: "html", row: selectorForSet(document, list.records) },
    ...discoverFields(list),
    score: list.score,
  };
  const table = tableDraft(document, list);
  if (!table) return [cards];
  return [table, table.score > list.score ? { ...cards, score: list.score - 3 } : cards];
}

/** Every way to read a web page: its lists, its tables, its structured data, or the page as one row. */
export function htmlDrafts(page: OpenPage): Draft[] {
  const document = documentOf(page);
  const lists = findLists(document, MAX_LISTS);
  const pages = paging(document, page.url, lists[0]?.records ?? []);
  const paged = (draft: Draft): Draft => {
    const isOneRow = draft.fields.some(({ selector }) => selector === "@url") || draft.score >= SUBJECT_SCORE;
    return isOneRow ? draft : { ...draft, source: { ...draft.source, ...pages } };
  };
  return [
    ...lists.flatMap((list) => listDrafts(document, list)),
    ...jsonLdDrafts(document, (type, name) => isSubject(document, lists, type, name)),
    ...[singleDraft(document, lists) ?? []].flat(),
  ].map(paged);
}
