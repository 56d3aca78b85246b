import type { Element, Document } from "domhandler";
import { selectRows } from "@/lib/extract/html";
import { groupsOf } from "../lists/groups";
import { rankGroups } from "../lists/rank";
import { ADVERT } from "../lists/records";
import { best, share } from "../numbers";
import { ancestorsOf, childrenOf, parentOf, splitWords } from "../tree";
import { addressOf, markIndexOf, sharedMarks } from "./marks";
import { conditionsAgainst, conditionsFor } from "./refinements";
import { selectorForSet } from "./set";

/** The picked elements and all that are like them. */
function allLike(document: Document, picked: Element[]): Element[] {
  const groups = groupsOf(document).filter((group) => picked.every((element) => group.includes(element)));
  const [list] = rankGroups(document, groups, picked);
  if (list) return list.records;
  if (picked.length > 1) return [...new Set(picked.flatMap((element) => allLike(document, [element])))];
  const [mark] = sharedMarks(picked);
  const alike = mark.cost < 3 ? markIndexOf(document).get(mark.css) : undefined;
  return alike?.includes(picked[0]) ? alike : picked;
}

/** A test that drops an element and its kind, such as every advert, and keeps what was picked. */
function exclusion(document: Document, rows: Element[], picked: Element[], excluded: Element): string {
  const others = rows.filter((row) => row !== excluded);
  const models = picked.length > 0 ? picked : others.slice(0, 1);
  const tests =
    models.length === 0
      ? []
      : [...conditionsAgainst(document, [excluded], models), ...conditionsFor(document, models)].filter(
          ({ place, keeps }) =>
            place === "test" && !keeps(excluded) && picked.every(keeps) && share(others, keeps) >= 0.5,
        );
  const test = best(
    tests,
    ({ css, cost, keeps }) => 10 * share(others, keeps) - cost + (ADVERT.test(splitWords(css)) ? 8 : 0),
  );
  if (test) return test.css;
  const isOneList = rows.every((row) => row.parent === excluded.parent);
  const position = `:nth-child(${childrenOf(excluded.parent!).indexOf(excluded) + 1})`;
  return `:not(${isOneList ? position : addressOf(document, excluded)})`;
}

interface Choice {
  picked: Element[];
  excluded: Element[];
}

/** Click one item and get all like it, but for the excluded ones and their kind. */
export function selectorForRows(document: Document, choice: Choice): string {
  return selectorWithout(document, selectorForSet(document, allLike(document, choice.picked)), choice);
}

/** Narrows a CSS selector, so that each excluded element takes its own kind out and the picked ones stay. */
export function selectorWithout(document: Document, given: string, { picked, excluded }: Choice): string {
  let selector = given;
  for (const element of excluded) {
    const rows = selectRows(document, selector);
    const row = [element, ...ancestorsOf(element)].find((candidate) => rows.includes(candidate));
    if (!row || picked.includes(row)) continue;
    selector =
      (selector.includes(",") ? `:is(${selector})` : selector) + exclusion(document, rows, picked, row);
  }
  return selector;
}

/** The repeated record that a clicked element belongs to; the element itself when nothing around it repeats. */
export function recordAround(document: Document, clicked: Element): Element {
  const around = new Set([clicked, ...ancestorsOf(clicked)]);
  const parents = new Set([...around].map(parentOf));
  const nearby = groupsOf(document).filter((group) =>
    group.some((element) => parents.has(parentOf(element))),
  );
  for (const { records, partsOf } of rankGroups(document, nearby)) {
    const record = records.find((candidate) => partsOf(candidate).some((part) => around.has(part)));
    if (record) return record;
  }
  return clicked;
}
