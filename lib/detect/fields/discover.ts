import type { Element } from "domhandler";
import type { Field } from "@/lib/schemas/field";
import type { Records } from "../lists/records";
import { best, share, spread } from "../numbers";
import { selectorForField } from "../selectors/field";
import { ancestorsOf, isWithin, ownText } from "../tree";
import { distinctShare, filledShare, isAddress, readColumn, wordsAround, type Column } from "./column";
import { fieldOf, isStruckOut, meaningOfColumn, TITLE_SCORE, titleScore } from "./describe";
import { cellsOf, headingFinder } from "./headings";
import { targetsIn } from "./targets";

const SAMPLE_ROWS = 30;
const EXAMPLE_ROWS = 5;
const MAX_TEXT_FIELDS = 10;
const MAX_COLUMNS = 80;

/** A column for each target of a few example records, unless an earlier column already reads it. */
function allColumns({ partsOf }: Records, rows: Element[]): Column[] {
  const columns: Column[] = [];
  const examples = spread(rows, EXAMPLE_ROWS);
  // The first record is often a featured one, built unlike the rest.
  for (const row of [...examples.slice(1), examples[0]]) {
    const index = rows.indexOf(row);
    for (const { element, attribute } of targetsIn(partsOf(row))) {
      if (columns.length >= MAX_COLUMNS) return columns;
      const isRead = (column: Column): boolean =>
        column.elements[index] === element &&
        (column.attribute === attribute || (column.attribute === "title" && !attribute));
      if (columns.some(isRead)) continue;
      const selector = selectorForField(rows, row, element);
      if (selector || element === row) columns.push(readColumn(rows, row, element, { selector, attribute }));
    }
  }
  return columns;
}

const isPrice = (column: Column): boolean => !isAddress(column) && meaningOfColumn(column).kind === "price";

/** Where a price is on sale, the first match is often the old one, struck out. */
function withoutStruckPrices(column: Column, rows: Element[]): Column {
  const isStruck = (element: Element | undefined): boolean =>
    element !== undefined &&
    [element, ...ancestorsOf(element).slice(0, 3)].some(({ name }) => name === "del" || name === "s");
  const struck = share(column.elements.filter(Boolean), isStruck);
  if (!column.selector || struck === 0 || struck === 1) return column;
  const current = readColumn(rows, column.row, column.target, {
    ...column,
    selector: `${column.selector}:not(del, s, del *, s *)`,
  });
  const index = current.elements.findIndex(Boolean);
  return { ...current, row: rows[index], target: current.elements[index]! };
}

function mainLink(columns: Column[], title: Column | undefined): Column | undefined {
  const isTitles = (link: Column): number =>
    share(link.elements, (element, index) => {
      const text = title?.elements[index];
      return element && text && (isWithin(text, element) || isWithin(element, text));
    });
  const links = columns.filter(
    ({ attribute, values }) => attribute === "href" && distinctShare(values) >= 0.3,
  );
  return best(
    links,
    (link) =>
      4 * distinctShare(link.values) +
      1.5 * isTitles(link) +
      share(link.values, (href) => !href?.includes("#")) / 2,
  );
}

/** Whether `column` says nothing that `other` does not. */
const repeats = (column: Column, other: Column): boolean =>
  share(
    column.values.flatMap((value, index) => (value ? [[value, other.values[index]]] : [])),
    ([value, known]) =>
      value === known || (value!.length > 12 && known?.includes(value!.replace(/\s*(\.\.\.|…)$/, ""))),
  ) >= 0.8;

/** "Price: <b>12</b>" adds only a label to the column of its child. */
const isLabelled = (column: Column, columns: Column[]): boolean =>
  new Set(
    column.elements.flatMap((element) => (element ? [ownText(element).replace(/[^\p{L}\p{N}]/gu, "")] : [])),
  ).size <=
    1 + column.elements.length / 20 &&
  columns.some(
    (other) => other.target !== column.target && !other.attribute && isWithin(other.target, column.target),
  );

function isWorthAField(column: Column): boolean {
  const filled = column.values.filter(Boolean);
  if (isPrice(column)) return filledShare(column.values) >= 0.15;
  if (/sr only|visually ?hidden|screen reader/.test(wordsAround(column))) return false;
  // A position holds the same thing in every record only when nearly all of them have it.
  if (new Set(filled).size > 1)
    return filledShare(column.values) >= (column.selector?.includes("-of-type") ? 0.85 : 0.3);
  // One text in some rows only is a badge; of those, only stock is worth an alert.
  return (
    filled.length < column.values.length && /stock|sold|availab/i.test(`${wordsAround(column)} ${filled[0]}`)
  );
}

export interface FoundFields {
  fields: Field[];
  /** The name of the field that holds the records' titles, if one does. */
  title?: string;
}

/** The fields of a list's records: title, link, the other texts in page order, then a picture. */
export function discoverFields(list: Records): FoundFields {
  const rows = spread(list.records, SAMPLE_ROWS);
  const columns = allColumns(list, rows).map((column) =>
    isPrice(column) ? withoutStruckPrices(column, rows) : column,
  );
  const headingOf = (column: Column): string | undefined =>
    isAddress(column) ? undefined : headingFinder(column.row)(column.target);

  const likeliest = best(columns, (column) => titleScore(column) - columns.indexOf(column) / 40);
  const title = likeliest && titleScore(likeliest) >= TITLE_SCORE ? likeliest : undefined;
  const link = mainLink(columns, title);
  const image = columns.find(
    (column) =>
      isAddress(column) &&
      column.attribute !== "href" &&
      distinctShare(column.values) >= 0.5 &&
      !column.values.some((value) => value?.startsWith("data:")),
  );
  const id =
    link && distinctShare(link.values) > 0.9
      ? undefined
      : columns.find(
          ({ attribute, values }) =>
            attribute?.startsWith("data-") && distinctShare(values) === 1 && !isAddress({ attribute }),
        );

  const texts = title ? [title] : [];
  const others = columns
    .filter((column) => !isAddress(column) && !/^(alt$|data-)/.test(column.attribute ?? ""))
    .filter((column) => isWorthAField(column) && !isLabelled(column, columns));
  const priority = (column: Column): number =>
    (filledShare(column.values) > 0.7 ? 1 : 0) + (isPrice(column) ? (isStruckOut(column) ? 1 : 3) : 0);
  for (const column of others.toSorted((a, b) => priority(b) - priority(a)))
    if (!texts.some((other) => repeats(column, other))) texts.push(column);
  const limit = Math.max(MAX_TEXT_FIELDS, cellsOf(rows[0]).length);

  const fields: Field[] = [];
  for (const column of new Set([title, link, id, ...texts.slice(0, limit), image])) {
    if (!column) continue;
    const field = fieldOf(
      column,
      fields.map(({ name }) => name),
      headingOf(column),
    );
    const name = headingOf(column) ? field.name : "title";
    fields.push(column === title ? { ...field, name, type: undefined } : field);
  }
  return { fields, title: title && fields[0].name };
}
