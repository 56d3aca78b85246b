import { MARK_ATTRIBUTES, NODE_ATTRIBUTE, STYLE_ID } from "@/lib/inert/style";

const NUMBERED = `[${NODE_ATTRIBUTE}]`;

export const numberOf = (element: Element): number => Number(element.getAttribute(NODE_ATTRIBUTE));

/**
 * A page's `<form name="x">` or `<img name="x">` replaces the document's own `x`, so its methods
 * are taken from this window's prototypes, which no page can touch.
 */
const all = (page: Document, selector: string): Element[] => [
  ...Document.prototype.querySelectorAll.call(page, selector),
];

export const elementsByNumber = (page: Document): Map<number, Element> =>
  new Map(all(page, NUMBERED).map((element) => [numberOf(element), element]));

const showsSomething = (element: Element): boolean =>
  element.matches("img, svg, input") || Boolean(element.textContent?.trim());

/** What the user sees under the pointer: cards are often covered by an empty link. */
export function elementAt(page: Document, { clientX, clientY, target }: MouseEvent): Element | null {
  const stack = Document.prototype.elementsFromPoint.call(page, clientX, clientY);
  const seen = stack.find(showsSomething) ?? (target as Element);
  return (seen.closest("svg") ?? seen).closest(NUMBERED);
}

/** The whole floating banner that an element is part of, or else the element. */
export function bannerAround(element: Element): Element {
  let banner = element;
  for (
    let around: Element | null = element;
    around && !around.matches("body, html");
    around = around.parentElement
  )
    if (/fixed|sticky/.test(getComputedStyle(around).position)) banner = around;
  return banner;
}

export function setMark(
  page: Document,
  mark: keyof typeof MARK_ATTRIBUTES,
  elements: (Element | null | undefined)[],
): void {
  const attribute = MARK_ATTRIBUTES[mark];
  for (const element of all(page, `[${attribute}]`)) element.removeAttribute(attribute);
  for (const element of elements) element?.setAttribute(attribute, "");
}

export function setStyled(page: Document, isStyled: boolean): void {
  for (const sheet of all(page, `link, style:not(#${STYLE_ID})`))
    (sheet as HTMLStyleElement).disabled = !isStyled;
}
