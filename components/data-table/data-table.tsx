"use client";

import {
  createColumnHelper,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type RowData,
  type SortingState,
} from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useMemo, type MouseEvent, type ReactNode } from "react";

export interface Column<Row> {
  id: string;
  header: ReactNode;
  cell(row: Row): ReactNode;
  alignRight?: boolean;
}

/** The server sorts: the table shows the order and asks for another. */
export interface Sorting {
  sort?: string;
  order?: "asc" | "desc";
  onChange(next: { sort?: string; order?: "asc" | "desc" }): void;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  sorting?: Sorting;
  onRowClick?(row: Row): void;
}

const features = tableFeatures({ rowSortingFeature });
const SORT_ICONS = { asc: ArrowUp, desc: ArrowDown, none: ChevronsUpDown };
const ARIA_SORT = { asc: "ascending", desc: "descending", none: undefined } as const;

const isPlainClick = (event: MouseEvent): boolean =>
  !(event.target as HTMLElement).closest("a, button") && !getSelection()?.toString();

export function DataTable<Row extends RowData>({
  label,
  columns,
  rows,
  sorting,
  onRowClick,
}: DataTableProps<Row>): ReactNode {
  // Columns go by position, since the library keeps ids in plain objects and a field may be named `__proto__`.
  const definitions = useMemo(() => {
    const helper = createColumnHelper<typeof features, Row>();
    return helper.columns(columns.map((_, index) => helper.accessor(() => null, { id: String(index) })));
  }, [columns]);
  const sorted = columns.findIndex(({ id }) => id === sorting?.sort);
  const state = useMemo(
    (): { sorting: SortingState } => ({
      sorting: sorted < 0 ? [] : [{ id: String(sorted), desc: sorting?.order === "desc" }],
    }),
    [sorted, sorting?.order],
  );
  const table = useTable({
    features,
    columns: definitions,
    data: rows,
    state,
    manualSorting: true,
    enableSorting: sorting !== undefined,
    enableMultiSort: false,
    sortDescFirst: false,
    onSortingChange(update) {
      const [next] = typeof update === "function" ? update(state.sorting) : update;
      sorting?.onChange(next ? { sort: columns[Number(next.id)].id, order: next.desc ? "desc" : "asc" } : {});
    },
  });

  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table className="table-plain">
        <thead>
          <tr>
            {table.getHeaderGroups()[0].headers.map(({ id, column }, index) => {
              const direction = column.getIsSorted() || "none";
              const Icon = SORT_ICONS[direction];
              return (
                <th
                  key={id}
                  scope="col"
                  aria-sort={ARIA_SORT[direction]}
                  className={clsx(columns[index].alignRight && "text-right")}
                >
                  {column.getCanSort() ? (
                    <button
                      type="button"
                      onClick={column.getToggleSortingHandler()}
                      className="hover:text-fg inline-flex min-h-6 items-center gap-1"
                    >
                      {columns[index].header}
                      <Icon
                        aria-hidden
                        className={clsx("size-3.5", direction === "none" ? "opacity-40" : "text-fg")}
                      />
                    </button>
                  ) : (
                    columns[index].header
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map(({ id, original }) => (
            <tr
              key={id}
              onClick={onRowClick && ((event) => isPlainClick(event) && onRowClick(original))}
              className={clsx("align-top", onRowClick && "hover:bg-subtle/60 cursor-pointer")}
            >
              {columns.map((column) => (
                <td key={column.id} className={clsx("py-2", column.alignRight && "text-right tabular-nums")}>
                  {column.cell(original)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
