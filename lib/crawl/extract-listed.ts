import { extractPage } from "@/lib/extract";
import type { Source } from "@/lib/schemas/source";
import type { Page } from "./reader";
import type { Run } from "./run";
import { refuseChallenge } from "./status";

export type Extracted = ReturnType<typeof extractPage>;

export function isPageOneRow({ type, row }: Source): boolean {
  return !row && type !== "feed" && type !== "csv" && type !== "table";
}

export function extractListed(run: Run, page: Page): Extracted {
  let extracted: Extracted | undefined;
  try {
    extracted = extractPage(run.recipe, page);
    // A page that is one row, and shows none of its fields, comes back as a row of nulls.
    return extracted.nothingMatched ? { ...extracted, rows: [], matched: 0 } : extracted;
  } finally {
    // A challenge page is the better explanation of an empty or unreadable page.
    const { source } = run;
    const hasRows = Boolean(extracted?.matched) && !isPageOneRow(source) && source.type !== "csv";
    refuseChallenge(source, page, { hasRows });
  }
}
