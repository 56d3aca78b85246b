import type { Document, Element } from "domhandler";
import { best } from "@/lib/detect/numbers";
import { recordAround, selectorForRows, selectorForSet, selectorWithout } from "@/lib/detect/selectors";
import { kindOf } from "@/lib/detect/selectors/marks";
import { ancestorsOf, childrenOf, classesOf, isWithin, parentOf } from "@/lib/detect/tree";
import { readableText, selectRows } from "@/lib/extract/html";
import { isXPath } from "@/lib/extract/html/select";
import { refuse } from "./page";

export const rowHolding = (rows: Element[], element: Element): Element | undefined => {
  const isRow = new Set(rows);
  return [element, ...ancestorsOf(element)].find((around) => isRow.has(around));
};

/** A row of the commonest kind, so never the advert. */
function typical(rows: Element[]): Element {
  const counts = new Map<string, number>();
  const look = (row: Element): string => [row.attribs.class, ...childrenOf(row).map(kindOf)].join();
  for (const row of rows) counts.set(look(row), (counts.get(look(row)) ?? 0) + 1);
  return best(rows, (row) => counts.get(look(row))!)!;
}

export const rowsLike = (document: Document, clicked: Element): string =>
  selectorForRows(document, { picked: [recordAround(document, clicked)], excluded: [] });

export function withMoreRows(document: Document, rows: Element[], clicked: Element): string {
  if (rowHolding(rows, clicked)) refuse("That is in a row already.");
  const added = selectRows(document, rowsLike(document, clicked));
  const record = rowHolding(added, clicked) ?? clicked;
  if (rows.some((row) => isWithin(row, record)))
    refuse("That holds rows already. Click an item beside them.");
  // Of a list that is partly chosen, only the clicked kind is added: the rest was left out on purpose.
  const isPartlyChosen = added.some((row) => rows.includes(row));
  const wanted = isPartlyChosen ? added.filter((row) => row.attribs.class === record.attribs.class) : added;
  return selectorForSet(document, [...new Set([...rows, ...wanted])]);
}

export function withoutRow(document: Document, selector: string, clicked: Element): string {
  const rows = selectRows(document, selector);
  const row = rowHolding(rows, clicked) ?? refuse("That is in no row. Click a marked row to leave it out.");
  const others = rows.filter((other) => other !== row);
  if (others.length === 0) refuse("That is the only row.");
  const css = isXPath(selector) ? selectorForSet(document, rows) : selector;
  return selectorWithout(document, css, { picked: [typical(others)], excluded: [row] });
}

export function widerRows(document: Document, rows: Element[]): string {
  const parents = [...new Set(rows.flatMap((row) => parentOf(row) ?? []))];
  if (parents.length === 0 || parents.some(({ name }) => name === "html"))
    refuse("A row is the whole page already.");
  return selectorForSet(document, parents);
}

/** The child that holds `anchor`, else the one with the most text. */
export function childToward(parent: Element, anchor?: Element): Element | undefined {
  const children = childrenOf(parent);
  return (
    children.find((child) => anchor && isWithin(anchor, child)) ??
    best(children, (child) => readableText(child).length)
  );
}

/** `anchor` is a field's element, which the narrower row should keep. */
export function narrowerRows(document: Document, rows: Element[], anchor?: Element): string {
  const model =
    childToward((anchor && rowHolding(rows, anchor)) ?? typical(rows), anchor) ??
    refuse("There is nothing smaller in a row.");
  const alike = rows
    .flatMap(childrenOf)
    .filter((child) => child.name === model.name && classesOf(child)[0] === classesOf(model)[0]);
  return selectorForSet(document, alike);
}
