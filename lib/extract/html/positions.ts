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
 * This swaps such tests for pseudo-classes that count each list once, and `:has()` for what `compileHas` gives.
 */
export function withLinearTests(
  selectors: Selector[][],
  compileHas: (selectors: Selector[][]) => Pseudos[string] | undefined,
): { selectors: Selector[][]; pseudos: Pseudos } {
  const pseudos: Pseudos = {};
  const define = (test: Pseudos[string]): Selector => {
    const name = `own ${Object.keys(pseudos).length}`;
    pseudos[name] = test;
    return { type: SelectorType.Pseudo, name, data: null };
  };
  const swap = (token: Selector): Selector => {
    if (token.type !== SelectorType.Pseudo || token.data === null) return token;
    if (typeof token.data !== "string") {
      const has = token.name === "has" && compileHas(token.data);
      return has ? define(has) : { ...token, data: token.data.map((tokens) => tokens.map(swap)) };
    }
    if (!POSITION_TEST.test(token.name) || /\bof\b/i.test(token.data)) return token;
    const kind = token.name as keyof Positions;
    const matches = nthCheck(token.data);
    return define((element) => matches(positionsOf(element)[kind]));
  };
  return { selectors: selectors.map((tokens) => tokens.map(swap)), pseudos };
}
