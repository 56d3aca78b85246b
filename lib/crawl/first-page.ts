import { Failure } from "@/lib/schemas/failure";
import type { Recipe } from "@/lib/schemas/robot";
import type { Cells } from "@/lib/schemas/rows";
import type { Source } from "@/lib/schemas/source";
import { addDetails } from "./details";
import { nothingMatchedMessage } from "./list";
import { readListPage } from "./list-page";
import { startTarget } from "./paging";
import { Run } from "./run";
import { refuseBadStatus, refuseChallenge, statusFailure } from "./status";
import type { CrawlContext } from "./types";
import { visit } from "./visit";

export interface FirstPage {
  rows: Cells[];
  warnings: string[];
  /** Says that the row selector matched nothing, and what to try. */
  nothingMatched?: string;
  /** Where the next link leads. */
  next?: string;
}

export interface LoadedPage {
  url: string;
  contentType: string;
  body: Uint8Array | string;
}

const ROWS_WITH_DETAILS = 3;

async function onFirstAddress<Result>(
  recipe: Recipe,
  context: CrawlContext,
  work: (run: Run, startUrl: string) => Promise<Result>,
): Promise<Result> {
  const startUrl = recipe.source.urls?.[0];
  if (!startUrl) throw new Failure("invalid_input", "This robot has no address to read.");
  const run = new Run(recipe, { ...context, baseline: undefined, checkpoint: undefined, pauseAt: undefined });
  try {
    return await work(run, startUrl);
  } catch (error) {
    context.signal.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    const { code, message, issues } = run.journal.explain(error);
    throw new Failure(code, message, issues);
  } finally {
    await run.reader.close();
  }
}

/** The rows of the first page, read as a run reads them. Throws a `Failure`. */
export function crawlFirstPage(recipe: Recipe, context: CrawlContext): Promise<FirstPage> {
  return onFirstAddress(recipe, context, async (run, startUrl) => {
    const { result: page, entry } = await readListPage(run, { startUrl, name: "0", firstRoundOnly: true });
    if (page.isGone) throw statusFailure(run.source, entry.status!);
    const { rows = [], links = [] } = page;
    run.journal.warn(...page.warnings);
    const linked = links
      .slice(0, ROWS_WITH_DETAILS)
      .map((link, row) => ({ cells: rows[row], link, startUrl }));
    const leftOut = await addDetails(run, linked);
    if (links.length > linked.length)
      run.journal.warn(`A preview reads the detail pages of the first ${ROWS_WITH_DETAILS} rows only.`);
    return {
      rows: rows.filter((cells) => !leftOut.has(cells)),
      warnings: run.journal.listWarnings(),
      ...(page.nothingMatched && { nothingMatched: nothingMatchedMessage(run.source, entry.url) }),
      ...(page.next && { next: page.next }),
    };
  });
}

/** The first page as a run gets it, after the login and steps, with secrets masked. Throws a `Failure`. */
export function loadPage(source: Source, context: CrawlContext): Promise<LoadedPage> {
  return onFirstAddress({ source, fields: [] }, context, async (run, startUrl) => {
    const start = startTarget(source, run.secrets, startUrl);
    const { result } = await visit(run, {
      key: "page",
      kind: "list",
      start,
      target: start,
      digest(page) {
        refuseBadStatus(source, page);
        refuseChallenge(source, page, { hasRows: true });
        const { url, contentType, body } = page;
        return { url: run.secrets.maskLink(url), contentType, body: run.secrets.maskBody(body) };
      },
    });
    return result;
  });
}
