import type { Document, Element } from "domhandler";
import { freeName } from "@/lib/detect/fields/naming";
import { selectorForSet } from "@/lib/detect/selectors";
import { ancestorsOf, parentOf } from "@/lib/detect/tree";
import { readableText, selectRows } from "@/lib/extract/html";
import { readGrid, type Grid } from "@/lib/extract/html/table";
import { wantedName } from "@/lib/extract/names";
import { columnOf } from "@/lib/extract/sources/columns";
import { headersOf } from "@/lib/extract/sources/table";
import type { Recipe } from "@/lib/schemas/robot";
import { columnField } from "./column-field";
import { MAX_MARKED_ROWS, namesOf, refuse } from "./page";
import type { Picked, PickRequest } from "./types";

const around = (element: Element, ...names: string[]): Element | undefined =>
  [element, ...ancestorsOf(element)].find(({ name }) => names.includes(name));

function tablesOf(document: Document, { source }: Recipe): Element[] {
  return selectRows(document, source.row || "table").flatMap((element) =>
    /^(table|tbody)$/.test(element.name) ? around(element, "table")! : selectRows(element, "table"),
  );
}

export function tableElements(
  document: Document,
  recipe: Recipe,
): { rows: Element[]; fields: (Element | undefined)[][] } {
  const grids = tablesOf(document, recipe).map(readGrid);
  const lines = (grid: Grid): Grid["rows"] => grid.rows.slice(0, MAX_MARKED_ROWS);
  return {
    rows: grids
      .flatMap(lines)
      .flatMap((cells) => cells.flatMap((cell) => (cell && parentOf(cell)) ?? []).slice(-1)),
    fields: recipe.fields.map((field) =>
      grids.flatMap((grid) => {
        const column = columnOf(headersOf(grid), wantedName(field));
        return lines(grid).map((cells) => cells[column]);
      }),
    ),
  };
}

export function pickInTable(
  document: Document,
  recipe: Recipe,
  action: PickRequest["action"],
  clicked?: Element,
): Picked {
  if (!clicked || action === "include" || action === "exclude")
    refuse("A table's rows are its lines. To leave some out, use “Rows to skip” in the form.");
  const table = around(clicked, "table") ?? refuse("That is not in a table.");
  if (action === "rows") return { row: selectorForSet(document, [table]) };
  if (!tablesOf(document, recipe).includes(table)) refuse("That is in another table.");

  const grid = readGrid(table);
  const cell = around(clicked, "td", "th");
  const column =
    grid.rows.find((cells) => cell && cells.includes(cell))?.indexOf(cell) ??
    refuse("Click a cell below the header.");
  const header = headersOf(grid)[column];
  if (action === "link")
    return {
      added: [
        {
          name: freeName(`${header} link`, namesOf(recipe)),
          selector: header,
          attribute: "href",
          type: "url",
          role: "value",
        },
      ],
    };
  const values = grid.rows.map(({ [column]: each }) => (each ? readableText(each) : null));
  return { added: [columnField(recipe, { name: header, selector: header, values })] };
}
