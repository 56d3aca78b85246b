import { isTag, type AnyNode, type Document, type Element } from "domhandler";
import { compilePageSearch, compileRowSearch, type Visit } from "./css";
import { compileXPath, type Match } from "./xpath";

/** What fields are read from: an element, or the whole page when each page is one row. */
export type HtmlRow = Element | Document;

/** The matches of a selector from a row, in document order. `rows` are the page's rows, where `~` stops. */
export type Finder = (row: HtmlRow, limit: number, rows?: ReadonlySet<AnyNode>) => Match[];

export function isXPath(selector: string): boolean {
  return /^(\.{0,2}\/|\(|\.{1,2}$)/.test(selector);
}

/** Throws when the selector is not valid. */
export function compileFinder(selector: string): Finder {
  if (isXPath(selector)) {
    const evaluate = compileXPath(selector);
    // Asking for the nearest later sibling spares a walk past all the others.
    const evaluateFirst = /^[^=<>]*following-sibling::[\w*-]+$/.test(selector)
      ? compileXPath(`${selector}[1]`)
      : evaluate;
    return (row, limit) => (limit === 1 ? evaluateFirst : evaluate)(row).slice(0, limit);
  }
  const inRow = compileRowSearch(selector);
  const inPage = compilePageSearch(selector);
  return (row, limit, rows) => {
    const matches: Element[] = [];
    const visit: Visit = (element) => matches.push(element) >= limit;
    if (isTag(row)) inRow(row, visit, rows);
    else inPage(row, visit);
    return matches;
  };
}

export function isElement(match: Match | undefined): match is Element {
  return typeof match === "object" && isTag(match);
}

/** The elements that a CSS selector or an XPath matches in a page. */
export function selectRows(document: HtmlRow, selector: string): Element[] {
  return compileFinder(selector)(document, Infinity).filter(isElement);
}

/** The first element that a field's selector matches from `row`. */
export function selectInRow(row: HtmlRow, selector: string): Element | null {
  return compileFinder(selector)(row, 1).find(isElement) ?? null;
}
