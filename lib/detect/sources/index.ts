import type { Draft } from "../draft";
import { formatOf, type OpenPage } from "../page";
import { csvDrafts } from "./csv";
import { feedDraft } from "./feed";
import { htmlDrafts } from "./html";
import { jsonDrafts } from "./json";

const DRAFTERS = { html: htmlDrafts, json: jsonDrafts, csv: csvDrafts, feed: () => [feedDraft()] };

/** The ways to read a page, the most promising first. */
export const draftsOf = (page: OpenPage): Draft[] =>
  DRAFTERS[formatOf(page)](page)
    .filter(({ fields }) => fields.length > 0)
    .sort((a, b) => b.score - a.score);
