import { afterEach, expect } from "vitest";
import { crawl, type CrawlContext, type CrawledRows, type CrawlResult } from "@/lib/crawl";
import { robotSchema } from "@/lib/schemas/robot";
import { startSite, type Handler, type Site } from "@/tests/support/site";

const sites: Site[] = [];
afterEach(() => Promise.all(sites.splice(0).map((site) => site.close())));

/** A site that is closed when the test ends. */
export async function newSite(handler?: Handler) {
  const site = await startSite(handler);
  sites.push(site);
  return site;
}

export const paths = (site: Site) => site.requests.map(({ path }) => path);

export function contextWith(overrides: Partial<CrawlContext> = {}): CrawlContext {
  return {
    network: { allowHosts: ["127.0.0.1"] },
    gate: { enter: async () => async () => {}, postpone: async () => {} },
    secrets: new Map(),
    signal: new AbortController().signal,
    ...overrides,
  };
}

export const withSecrets = (secrets: Record<string, string>) => ({
  secrets: new Map(Object.entries(secrets)),
});

/** A robot for the pages that `list` makes, unless told otherwise. */
export function robot(source: object, fields: object[] = [{ name: "name", role: "key" }], rest: object = {}) {
  return robotSchema.parse({ name: "Test", source: { type: "html", row: "li", ...source }, fields, ...rest });
}

export function list(names: Iterable<string>, next?: string) {
  const items = [...names].map((name) => `<li>${name}</li>`).join("");
  return `<title>Shop</title><ul>${items}</ul>${next ? `<a rel="next" href="${next}">Next</a>` : ""}`;
}

export const CHALLENGE = "<title>Shop</title><h1>Checking your browser before accessing the shop</h1>";

export function after({ rows, pages }: CrawledRows, maySkip = true) {
  const stored = JSON.parse(JSON.stringify({ rows, pages }));
  return { baseline: { pages: stored.pages, maySkip, rows: async () => stored.rows } };
}

export async function rowsFrom(recipe: ReturnType<typeof robot>, overrides?: Partial<CrawlContext>) {
  const result = await crawl(recipe, contextWith(overrides));
  expect("failure" in result ? result.failure : result.outcome).toBe("rows");
  const crawled = result as CrawledRows;
  expect(crawled.pages.reduce((sum, page) => sum + page.rowCount, 0)).toBe(crawled.rows.length);
  return crawled;
}

export async function failureFrom(recipe: ReturnType<typeof robot>, overrides?: Partial<CrawlContext>) {
  const result = await crawl(recipe, contextWith(overrides));
  expect(result).toMatchObject({ outcome: "failed" });
  const failed = result as Extract<CrawlResult, { outcome: "failed" }>;
  return { ...failed, ...failed.failure };
}

/** The first cell of every row, run together. */
export const names = ({ rows }: { rows: unknown[][] }) => rows.map(([name]) => name).join("");

export const notes = ({ log }: { log: { note?: string }[] }) => log.map(({ note }) => note ?? "").join(" ");
