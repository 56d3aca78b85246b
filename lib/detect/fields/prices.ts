import type { Element } from "domhandler";
import { best, share } from "../numbers";
import { ancestorsOf, descendantsOf } from "../tree";
import { filledShare, isAddress, readColumn, type Column } from "./column";
import { isStruckOut, meaningOfColumn } from "./describe";

export const isPrice = (column: Column): boolean =>
  !isAddress(column) && meaningOfColumn(column).kind === "price";

/** Where a price is on sale, the first match is often the old one, struck out. */
export function withoutStruckPrices(column: Column, rows: Element[]): Column {
  const isStruck = (element: Element | undefined): boolean =>
    element !== undefined &&
    [element, ...ancestorsOf(element).slice(0, 3)].some(({ name }) => name === "del" || name === "s");
  const holdsStruck = (element: Element | undefined): boolean =>
    element !== undefined && descendantsOf(element, 10).some(isStruck);
  const found = column.elements.filter(Boolean);
  if (!column.selector || !found.some(isStruck) || found.every(isStruck) || found.some(holdsStruck))
    return column;
  const current = readColumn(rows, column.row, column.target, {
    ...column,
    selector: `${column.selector}:not(del, s, del *, s *)`,
  });
  const index = current.elements.findIndex(Boolean);
  return { ...current, row: rows[index], target: current.elements[index]! };
}

const amountOf = (text: string | null): number =>
  Number(text?.replace(/[.,]\d\d?(?!\d)/, "").replace(/\D/g, "") || NaN);

/** The column with what a buyer pays now: the one that most rows have, and of an old and a new price the lower. */
export function currentPrice(prices: Column[]): Column | undefined {
  const isUndercut = (column: Column): boolean =>
    prices.some(
      (other) =>
        share(column.values, (value, index) => {
          const ratio = amountOf(other.values[index]) / amountOf(value);
          return ratio > 0.3 && ratio < 1;
        }) > 0.6,
    );
  return best(
    prices,
    (column) =>
      filledShare(column.values) * 2 - (isStruckOut(column) ? 1.5 : 0) - (isUndercut(column) ? 0.3 : 0),
  );
}
