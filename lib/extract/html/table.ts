import { isTag, type Element } from "domhandler";
import { tooMany } from "../failures";
import { indexOfName } from "../names";
import { readableText } from "./text";

/** A line of a table with `rowspan` and `colspan` expanded: a cell is in every slot that it covers. */
export type GridRow = (Element | undefined)[];

export interface Grid {
  /** For each column, its headers from the top down. */
  headings: string[][];
  rows: GridRow[];
}

/** Spans multiply: a few kilobytes of HTML can describe billions of slots. */
const MAX_SLOTS = 10_000_000;
const MAX_COLSPAN = 1_000;

function childrenNamed(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter((child): child is Element => isTag(child) && names.includes(child.name));
}

function expandSections(sections: Element[]): GridRow[] {
  let slots = 0;
  return sections.flatMap((section) => {
    const lines = childrenNamed(section, "tr");
    const grid = lines.map((): GridRow => []);
    for (const [top, line] of lines.entries()) {
      let left = 0;
      for (const cell of childrenNamed(line, "td", "th")) {
        while (grid[top][left]) left++;
        const width = Math.min(Math.max(parseInt(cell.attribs.colspan) || 1, 1), MAX_COLSPAN);
        const rowspan = parseInt(cell.attribs.rowspan);
        const bottom =
          rowspan === 0 ? lines.length : Math.min(top + (rowspan > 0 ? rowspan : 1), lines.length);
        for (let y = top; y < bottom; y++) {
          slots += Math.max(width, left + width - grid[y].length);
          if (slots > MAX_SLOTS) throw tooMany("The table", MAX_SLOTS, "cells, spans included");
          for (let x = left; x < left + width; x++) grid[y][x] ??= cell;
        }
        left += width;
      }
    }
    return grid;
  });
}

const textOf = (cell: Element | undefined): string => (cell ? readableText(cell) : "");

/** One cell across the table: a title, a section heading or "No results". */
function isBanner(row: GridRow): boolean {
  return row.length > 1 && row.every((cell) => cell === row[0]);
}

function isHeading(row: GridRow): boolean {
  return (
    row.some((cell) => cell?.name === "th") && row.every((cell) => cell?.name === "th" || textOf(cell) === "")
  );
}

/** A heading line below the first belongs to the header only when it divides a wider heading or continues a taller one. */
function countHeadingRows(rows: GridRow[]): number {
  let count = 1;
  while (
    count < rows.length &&
    isHeading(rows[count]) &&
    rows[count - 1].some((cell, x, above) => cell === above[x + 1] || cell === rows[count][x])
  )
    count++;
  return count;
}

/** Reads a table's header and body. Its footer, banners and repeated headers are not rows. */
export function readGrid(table: Element): Grid {
  const allHead = expandSections(childrenNamed(table, "thead"));
  const allBody = expandSections(childrenNamed(table, "tbody"));
  const width = [...allHead, ...allBody].reduce((widest, row) => Math.max(widest, row.length), 0);
  const hasCells = (row: GridRow): boolean => row.length > 0 && !(isBanner(row) && row.length * 2 > width);
  const body = allBody.filter(hasCells);
  let head = allHead.filter(hasCells);
  if (head.some(isHeading)) head = head.filter(isHeading);
  if (head.length === 0) head = body.splice(0, countHeadingRows(body));

  const headings = Array.from({ length: width }, (_, x) =>
    [...new Set(head.map((row) => textOf(row[x])))].filter(Boolean),
  );
  const repeatsHeader = (row: GridRow): boolean => {
    const repeats = (cell: Element | undefined, x: number): boolean =>
      headings[x].length === 0 ? textOf(cell) === "" : indexOfName(headings[x], textOf(cell)) >= 0;
    // A line of `<th>` cells may repeat the header in short, without its notes.
    if (row.every((cell) => cell?.name === "th")) return row.filter(repeats).length * 2 > width && width > 1;
    return width > 1 && row.every(repeats);
  };
  const isSpacer = (row: GridRow): boolean =>
    row.every((cell) => !cell?.children.some(isTag) && textOf(cell) === "");
  return { headings, rows: body.filter((row) => !repeatsHeader(row) && !isSpacer(row)) };
}
