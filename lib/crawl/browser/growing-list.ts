import { timeoutFailure } from "@/lib/net/errors";
import { Failure } from "@/lib/schemas/failure";
import type { Cells } from "@/lib/schemas/rows";
import type { LogEntry } from "@/lib/schemas/run";
import { identifyByKey, identifyListed, type Identify } from "../identity";
import { addNote } from "../journal";
import { extractListed, type Extracted } from "../list-page";
import type { Run } from "../run";
import { statusFailure } from "../status";
import { isTimeout } from "./errors";
import type { BrowserReader } from "./reader";
import type { Tab } from "./tab";

/** How long a page that waits for nothing gets to add rows. */
const PATIENCE_MS = 2000;

/** Scrolls the page and each pane that scrolls on its own. Tells whether anything moved. */
const scrollScript = (distance: string): string => `
  [document.scrollingElement, ...document.querySelectorAll("body, body *")]
    .filter((pane, index) => pane.scrollHeight > pane.clientHeight &&
      (index === 0 || /auto|scroll/.test(getComputedStyle(pane).overflowY)))
    .map((pane) => {
      const before = pane.scrollTop;
      pane.scrollBy({ top: ${distance}, behavior: "instant" });
      return pane.scrollTop !== before;
    })
    .includes(true)`;
const TO_BOTTOM = scrollScript("pane.scrollHeight");
const TO_TOP = scrollScript("-pane.scrollHeight");
const ONE_SCREEN = scrollScript("pane.clientHeight * 0.8");

/** The rows of a page that adds to its list, or that shows one part of it at a time. */
class GrowingRows {
  /** Rows that the page has since removed. */
  private earlier: Cells[] = [];
  private readonly earlierIds = new Set<string>();
  private shownIds: string[];
  private readonly identify: Identify;

  constructor(
    run: Run,
    private shown: Extracted,
  ) {
    this.identify = identifyByKey(run.recipe) ?? identifyListed(run.recipe);
    this.shownIds = shown.rows.map(this.identify);
  }

  hasNews(next: Extracted): boolean {
    if (next.matched > this.shown.matched) return true;
    const shown = new Set(this.shownIds);
    const ids = next.rows.map(this.identify);
    return !this.continues(ids) && ids.some((id) => !shown.has(id) && !this.earlierIds.has(id));
  }

  /** Tells whether the page has removed rows. */
  update(next: Extracted): boolean {
    const ids = next.rows.map(this.identify);
    const hasRemoved = !this.continues(ids);
    if (hasRemoved) {
      this.earlier = this.all().rows;
      for (const id of this.shownIds) this.earlierIds.add(id);
    }
    this.shown = next;
    this.shownIds = ids;
    return hasRemoved;
  }

  all(): Extracted {
    const fresh = this.shown.rows.filter((_, row) => !this.earlierIds.has(this.shownIds[row]));
    const rows = [...this.earlier, ...fresh];
    return { ...this.shown, rows, matched: Math.max(rows.length, this.shown.matched) };
  }

  /** Whether the same list is still there, allowing for values that were filled in late. */
  private continues(ids: string[]): boolean {
    const { shownIds } = this;
    if (ids.length < shownIds.length) return false;
    if (ids.length > shownIds.length && ids[0] === shownIds[0]) return true;
    return (
      shownIds.filter((id, row) => id === ids[row]).length * 2 >= shownIds.length + Math.sign(shownIds.length)
    );
  }
}

/** Tells whether there was a button to click. */
async function clickMore(tab: Tab, selector: string): Promise<boolean> {
  const button = tab.locate(selector).filter({ visible: true }).first();
  const isUsable = (): Promise<boolean> =>
    tab.within(async () => (await button.count()) > 0 && button.isEnabled());
  if (!(await tab.waitUntil(isUsable, PATIENCE_MS / 2))) return false;
  try {
    await tab.within(() => button.click({ timeout: Math.min(tab.timeoutMs, 3000) }));
  } catch (error) {
    if (!isTimeout(error)) throw error;
    // A cookie banner may lie over it.
    await tab.within(() => button.dispatchEvent("click"));
  }
  return true;
}

/** A list that stops growing because its data did not come is not complete. */
function refuseMissingData({ traffic, page, run, timeoutMs, status }: Tab): void {
  const { host } = new URL(page.url());
  if (traffic.isWaiting) throw timeoutFailure(host, timeoutMs);
  const [faulty] = status >= 400 ? [status] : traffic.faults.values();
  if (faulty === undefined) return;
  const cause =
    faulty === 0 || faulty >= 590
      ? new Failure("unreachable", `${host} gave no answer. Try again later.`)
      : statusFailure(run.source, faulty);
  throw new Failure(cause.code, `Loading more rows failed. ${cause.message}`);
}

async function loadAll(tab: Tab, first: Extracted, entry: LogEntry): Promise<Extracted> {
  const { run } = tab;
  const { paging, maxPages } = run.source;
  const scroll = (script: string): Promise<boolean> => tab.within(() => tab.page.evaluate<boolean>(script));
  const look = async (): Promise<Extracted> => extractListed(run, await tab.snapshot());
  let list = new GrowingRows(run, first);
  let byScreens = false;
  let loads = 1;

  const loadMore = async (): Promise<string | undefined> => {
    tab.traffic.mark();
    if (paging?.type === "loadMore" && !(await clickMore(tab, paging.selector)))
      return "there is no button to load more";
    const hasMoved = paging?.type === "scroll" && (await scroll(byScreens ? ONE_SCREEN : TO_BOTTOM));
    await tab.settle();
    const isMidway = byScreens && hasMoved;
    if (!(await tab.waitUntil(async () => list.hasNews(await look()), isMidway ? 0 : PATIENCE_MS))) {
      refuseMissingData(tab);
      return isMidway ? undefined : "no row was added";
    }
    await tab.settle();
    loads++;
    if (list.update(await look()) && paging?.type === "scroll" && !byScreens) {
      // The page draws only the rows in view, so the jump to the bottom has passed over some.
      await scroll(TO_TOP);
      await tab.settle();
      [list, byScreens, loads] = [new GrowingRows(run, await look()), true, 1];
    }
    return undefined;
  };

  let stop: string | undefined;
  while (!stop) {
    if (loads === maxPages) stop = `the robot watches ${maxPages} pages`;
    else stop = await run.politeness.inTurn(new URL(tab.page.url()), loadMore);
    if (!stop) run.count({ pages: 1 });
  }
  addNote(entry, `Paging stopped after ${loads} ${loads === 1 ? "load" : "loads"}: ${stop}.`);
  return list.all();
}

/** With "load more" or endless scroll, all the rows of the page that is open. Otherwise `first`. */
export async function expandList(run: Run, first: Extracted, entry: LogEntry): Promise<Extracted> {
  const type = run.source.paging?.type;
  if ((type !== "loadMore" && type !== "scroll") || first.matched === 0) return first;
  return (run.reader as BrowserReader).withTab((tab) => loadAll(tab, first, entry));
}
