import type { Document, Element } from "domhandler";
import { selectorForNext, selectorForSet } from "@/lib/detect/selectors";
import { ancestorsOf } from "@/lib/detect/tree";
import { selectRows } from "@/lib/extract/html";
import type { Source } from "@/lib/schemas/source";
import { refuse } from "./page";
import type { Picked } from "./types";

const leadsSomewhere = ({ attribs: { href } }: Element): boolean =>
  Boolean(href?.trim()) && !/^\s*(#|javascript:)/i.test(href);

/** A link is followed. A button is clicked, which takes the browser. */
export function pagingAt(document: Document, source: Source, clicked: Element): Picked {
  const around = [clicked, ...ancestorsOf(clicked)];
  const inside = selectRows(clicked, "a[href]");
  const link = [...around, ...(inside.length === 1 ? inside : [])].find(leadsSomewhere);
  if (link) return { next: selectorForNext(document, link) };
  const button =
    around.find(
      ({ name, attribs }) =>
        name === "button" || name === "a" || name === "input" || attribs.role === "button",
    ) ?? refuse("That is neither a link nor a button.");
  if (!source.browser)
    refuse("That button works by script. Switch on “Use the browser”, then click it again.");
  return { paging: { type: "loadMore", selector: selectorForSet(document, [button]) } };
}

export function pagingElements(document: Document, { next, paging }: Source): Element[] {
  // A step's selector is the browser's to read, so one that is not plain CSS or XPath just goes unmarked.
  try {
    const selector = paging?.type === "loadMore" ? paging.selector : next;
    return selector ? selectRows(document, selector) : [];
  } catch {
    return [];
  }
}
