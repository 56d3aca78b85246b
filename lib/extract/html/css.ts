import { compile, type Options } from "css-select";
import { isTraversal, parse, SelectorType, type Selector } from "css-what";
import { Element, isTag, type AnyNode, type ParentNode } from "domhandler";
import { nextElementSibling } from "domutils";
import { memoize } from "../memoize";
import { withLinearTests } from "./positions";

type Test = (element: Element) => boolean;

/** Called with each match, in document order. True ends the search. */
export type Visit = (element: Element) => boolean;

/** Searches from `row`, and says whether `visit` ended the search. `rows` are all the rows of the page. */
type Search = (row: Element, visit: Visit, rows?: ReadonlySet<AnyNode>) => boolean;

function walk(parent: ParentNode, test: Test, visit: Visit): boolean {
  for (const child of parent.children)
    if (isTag(child) && ((test(child) && visit(child)) || walk(child, test, visit))) return true;
  return false;
}

function compileTest(selectors: Selector[][], options?: Options<AnyNode, Element>): Test {
  const indexed = withLinearTests(selectors, compileHasSibling);
  return compile<AnyNode, Element>(indexed.selectors, { ...options, pseudos: indexed.pseudos });
}

function parseSelectors(selector: string): Selector[][] {
  const selectors = parse(selector);
  if (selectors.length === 0 || selectors.some((tokens) => isTraversal(tokens.at(-1)!)))
    throw new Error("It ends too early");
  return selectors;
}

function isSiblingStep(token: Selector | undefined): boolean {
  return token?.type === SelectorType.Adjacent || token?.type === SelectorType.Sibling;
}

function isScope(token: Selector): boolean {
  return token.type === SelectorType.Pseudo && token.name === "scope";
}

const scopeToken = (): Selector => ({ type: SelectorType.Pseudo, name: "scope", data: null });

/** The first part of a selector may be the row itself (`li > a` in an `li`), but nothing above it. */
function searchInside(selectors: Selector[][], strictlyInside = false): Search {
  // Compiled once: css-select reads the scope from this array at each match.
  const scope = [new Element("row", {})];
  const placeholder = scope[0];
  placeholder.parent = new Element("list", {});
  const isCompound = selectors.every(
    (tokens) => !tokens.some((token) => isTraversal(token) || isScope(token)),
  );
  const anchored = strictlyInside
    ? selectors.map((tokens) => [
        scopeToken(),
        { type: SelectorType.Universal, namespace: null } as const,
        ...tokens,
      ])
    : selectors;
  const test = compileTest(anchored, isCompound ? {} : { context: scope, cacheResults: false });
  const matchesRow = selectors.some((tokens) => tokens.some(isScope) && !tokens.some(isTraversal));
  return (row, visit) => {
    scope[0] = row;
    const ended = (matchesRow && test(row) && visit(row)) || walk(row, test, visit);
    scope[0] = placeholder;
    return ended;
  };
}

/** `~` stops at the next row, so that a row that lacks a value does not take its neighbour's. */
function searchSiblings([step, ...tokens]: Selector[]): Search {
  const end = tokens.findIndex(isTraversal);
  const test = compileTest([end < 0 ? tokens : tokens.slice(0, end)]);
  const rest = end < 0 ? [] : tokens.slice(end);
  const onward =
    rest.length === 0
      ? undefined
      : isSiblingStep(rest[0])
        ? searchSiblings(rest)
        : searchInside([rest], true);
  const nextOnly = step.type === SelectorType.Adjacent;
  return (row, visit, rows) => {
    for (let sibling = nextElementSibling(row); sibling; sibling = nextElementSibling(sibling)) {
      if (!nextOnly && rows?.has(sibling)) break;
      if (test(sibling) && (onward ? onward(sibling, visit, rows) : visit(sibling))) return true;
      if (nextOnly) break;
    }
    return false;
  };
}

/** css-select answers `:has(+ p)` by copying all the later siblings of each element. */
function compileHasSibling(selectors: Selector[][]): Test | undefined {
  if (!selectors.every(([first]) => isSiblingStep(first))) return undefined;
  const searches = selectors.map(searchSiblings);
  return (element) => searches.some((search) => search(element, () => true));
}

/** Compiles a selector that is relative to a row. */
export const compileRowSearch = memoize((selector): Search => {
  const selectors = parseSelectors(selector).map((tokens) =>
    isScope(tokens[0]) && isSiblingStep(tokens[1]) ? tokens.slice(1) : tokens,
  );
  const inside = selectors.filter((tokens) => !isSiblingStep(tokens[0]));
  const searches = selectors.filter((tokens) => isSiblingStep(tokens[0])).map(searchSiblings);
  if (inside.length > 0) searches.unshift(searchInside(inside));
  return searches.length === 1 ? searches[0] : (...given) => searches.some((search) => search(...given));
});

/** Compiles a selector for a whole page. */
export const compilePageSearch = memoize((selector) => {
  const test = compileTest(parseSelectors(selector));
  return (page: ParentNode, visit: Visit): boolean => walk(page, test, visit);
});
