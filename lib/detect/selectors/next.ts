import { AttributeAction } from "css-what";
import type { Element, Document } from "domhandler";
import { prevElementSibling } from "domutils";
import { readableText, selectRows } from "@/lib/extract/html";
import { ancestorsOf, descendantsOf, parentOf } from "../tree";
import { addressOf, attributeCss, isTagMark, marksOf, tagOf, type Mark } from "./marks";

const SAYS_NEXT = /next|older|forward|more|right/i;
const SAYS_CURRENT = /current|active|selected/i;

const namedMarks = (element: Element): Mark[] => marksOf(element).filter((mark) => !isTagMark(mark));

/** Selectors that name the link for what it does, so that they hold on every page and match nothing on the last. */
function* byMeaning(link: Element): Generator<string> {
  const tag = tagOf(link);
  const meaningful = (element: Element): Mark[] =>
    namedMarks(element).filter(({ css }) => SAYS_NEXT.test(css));
  if (/\bnext\b/i.test(link.attribs.rel ?? ""))
    yield tag + attributeCss("rel", "next", AttributeAction.Element);
  for (const { css } of meaningful(link)) yield tag + css;
  for (const ancestor of ancestorsOf(link).slice(0, 2))
    for (const { css } of meaningful(ancestor)) yield `${css} ${tag}`;
  for (const name of ["aria-label", "title"]) {
    const label = link.attribs[name];
    if (label && label.length < 60 && !/\d/.test(label)) yield tag + attributeCss(name, label);
  }
  for (const inner of descendantsOf(link, 5)) {
    for (const { css } of meaningful(inner)) yield `${tag}:has(${css})`;
    if (inner.attribs.alt) yield `${tag}:has(${attributeCss("alt", inner.attribs.alt)})`;
    const file = /[\w.-]+$/.exec(inner.attribs.src ?? "")?.[0];
    if (file) yield `${tag}:has(${attributeCss("src", file, AttributeAction.End)})`;
  }
}

/** CSS cannot read text, so these are XPath. */
function* byText(link: Element): Generator<string> {
  const text = readableText(link);
  if (!text || /['"]/.test(text)) return;
  if (!/\d/.test(text)) yield `//a[normalize-space()='${text}']`;
  const words = /^\D{2,}?(?=\s*\d|$)/.exec(text)?.[0].split(" ");
  if (words) yield `//a[${words.map((word) => `contains(.,'${word}')`).join(" and ")}]`;
}

/** In a row of page numbers, the next page is the one after the current page. */
function* byCurrentPage(link: Element): Generator<string> {
  for (const item of [link, parentOf(link)!]) {
    const current = item && prevElementSibling(item);
    if (!current) continue;
    const rest = item === link ? "a" : `${tagOf(item)} a`;
    const marks = namedMarks(current).filter(({ css }) => SAYS_CURRENT.test(css));
    if (current.attribs["aria-current"]) yield `[aria-current] + ${rest}`;
    for (const { css } of marks) yield `${css} + ${rest}`;
    for (const inner of descendantsOf(current, 3))
      for (const { css } of namedMarks(inner))
        if (SAYS_CURRENT.test(css)) yield `${tagOf(current)}:has(> ${css}) + ${rest}`;
    if (current.name !== item.name) yield `${tagOf(current)} + ${rest}`;
    else if (item !== link) yield `${tagOf(current)}:not(:has(a)) + ${rest}`;
  }
}

/** The selector of the next page's link, chosen to work on the following pages as well. */
export function selectorForNext(document: Document, clicked: Element): string {
  const link = [clicked, ...ancestorsOf(clicked)].find(({ attribs }) => "href" in attribs) ?? clicked;
  const scopes = ancestorsOf(link)
    .slice(0, 5)
    .flatMap(namedMarks)
    .filter(({ cost }) => cost < 5);
  const scoped = (selectors: Iterable<string>): string[] =>
    [...selectors].flatMap((css) => [css, ...scopes.map((scope) => `${scope.css} ${css}`)]);
  const own = namedMarks(link).filter(({ cost }) => cost < 3);
  const isNumber = /^\W*\d+\W*$/.test(readableText(link));
  const selectors = isNumber
    ? scoped([...byMeaning(link), ...byCurrentPage(link)])
    : [...scoped(byMeaning(link)), ...byText(link), ...scoped(own.map(({ css }) => tagOf(link) + css))];
  // A page may show its pager twice.
  const leadsThere = (selector: string): boolean => {
    const matches = selectRows(document, selector);
    return matches.includes(link) && matches.every(({ attribs }) => attribs.href === link.attribs.href);
  };
  return selectors.find(leadsThere) ?? addressOf(document, link);
}
