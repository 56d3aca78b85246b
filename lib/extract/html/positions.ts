import { SelectorType, type Selector } from "css-what";
import { isTag, type Element } from "domhandler";
import nthCheck from "nth-check";

type Pseudos = Record<string, (element: Element) => boolean>;
type Positions = Record<"nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type", number>;

const POSITION_TEST = /^nth(-last)?-(child|of-type)$/;
const known = new WeakMap<Element, Positions>();

function positionsOf(element: Element): Positions {
  if (!known.has(element)) {
    const siblings = element.parent?.children.filter(isTag) ?? [element];
    const totals = new Map<string, number>();
    const typeIndexes = siblings.map(({ name }) => {
      const index = totals.get(name) ?? 0;
      totals.set(name, index + 1);
      return index;
    });
    for (const [index, sibling] of siblings.entries())
      known.set(sibling, {
        "nth-child": index,
        "nth-last-child": siblings.length - 1 - index,
        "nth-of-type": typeIndexes[index],
        "nth-last-of-type": totals.get(sibling.name)! - 1 - typeIndexes[index],
      });
  }
  return known.get(element)!;
}

/**
 * css-select counts an element's siblings at each test, so `tr:nth-child(n+2)` is quadratic in a long table.
 * This swaps such tests for pseudo-classes that count each list once.
 */
export function withIndexedPositions(selectors: Selector[][]): { selectors: Selector[][]; pseudos: Pseudos } {
  const pseudos: Pseudos = {};
  const swap = (token: Selector): Selector => {
    if (token.type !== SelectorType.Pseudo || token.data === null) return token;
    if (typeof token.data !== "string")
      return { ...token, data: token.data.map((tokens) => tokens.map(swap)) };
    if (!POSITION_TEST.test(token.name) || /\bof\b/i.test(token.data)) return token;
    const kind = token.name as keyof Positions;
    const matches = nthCheck(token.data);
    const name = `${kind} ${token.data}`;
    pseudos[name] = (element) => matches(positionsOf(element)[kind]);
    return { type: SelectorType.Pseudo, name, data: null };
  };
  return { selectors: selectors.map((tokens) => tokens.map(swap)), pseudos };
}
