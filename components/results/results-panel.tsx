"use client";

import { Download, SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/components/api/client";
import { Pager } from "@/components/data-table/pager";
import { SearchBox } from "@/components/data-table/search-box";
import { useUrlState } from "@/components/data-table/use-url-state";
import { RowTimeline } from "@/components/history/row-timeline";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { counted } from "@/components/ui/counted";
import { EmptyState } from "@/components/ui/empty-state";
import { Menu, MenuItem, MenuLabel } from "@/components/ui/menu";
import { Segmented } from "@/components/ui/segmented";
import { TabLinks } from "@/components/ui/tab-links";
import { exportedNames } from "@/lib/schemas/robot";
import type { RowQuery } from "@/lib/schemas/row-query";
import { CHANGE_FIELD, type ResultRow } from "@/lib/schemas/rows";
import type { RunView } from "@/lib/schemas/run";
import { AddFilter, FilterChips } from "./filters";
import { ResultsTable } from "./results-table";
import { RowDetails } from "./row-details";

interface ResultsPanelProps {
  run: RunView;
  query: RowQuery & { cursor: number; limit: number };
  results: OutputOf<"listResults">;
}

const FORMATS = { csv: "CSV", xlsx: "Excel (XLSX)", json: "JSON", jsonl: "JSON Lines" };

function ExportMenu({ run, query, results }: ResultsPanelProps): ReactNode {
  const { change, search = "", sort = "", order, filters = [] } = query;
  const params = new URLSearchParams({
    change: change.join(),
    search,
    sort,
    order,
    filters: JSON.stringify(filters),
  });
  return (
    <Menu
      trigger={
        <>
          <Download aria-hidden className="size-4" /> Export
        </>
      }
    >
      <MenuLabel>{counted(results.total, "row")}, as filtered</MenuLabel>
      {Object.entries(FORMATS).map(([format, label]) => (
        <MenuItem key={format} download href={`/api/v1/runs/${run.id}/export?format=${format}&${params}`}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function ResultsPanel(props: ResultsPanelProps): ReactNode {
  const { run, query, results } = props;
  const { layout, rows, total } = results;
  const url = useUrlState();
  const [opened, setOpened] = useState<ResultRow>();
  const { created, changed, existed, deleted } = run.counts;
  const status = url.get("change") ?? "";
  const onDeleted = status === "Deleted";
  const showOld = url.get("old") === "1";
  const filters = query.filters ?? [];
  const statuses = Object.entries({
    All: created + changed + existed,
    Created: created,
    Changed: changed,
    Existed: existed,
  });

  return (
    <Card flush>
      <TabLinks
        label="Rows of this run"
        className="px-2"
        tabs={[
          {
            href: url.href({ change: undefined }),
            label: "Results",
            count: created + changed + existed,
            active: !onDeleted,
          },
          { href: url.href({ change: "Deleted" }), label: "Deleted", count: deleted, active: onDeleted },
        ]}
      />
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-3">
        {!onDeleted && (
          <div className="max-w-full overflow-x-auto">
            <Segmented
              label="Status"
              value={status || "All"}
              options={statuses.map(([value, count]) => ({
                value,
                label: `${value} ${count.toLocaleString("en")}`,
              }))}
              onChange={(change) => url.set({ change: change === "All" ? undefined : change })}
            />
          </div>
        )}
        <SearchBox label="Search rows" />
        <AddFilter names={exportedNames(layout).filter((name) => name !== CHANGE_FIELD)} filters={filters} />
        <div className="ml-auto flex items-center gap-4">
          <Checkbox
            label="Old values"
            checked={showOld}
            onChange={() => url.set({ old: showOld ? undefined : 1, cursor: query.cursor })}
          />
          <ExportMenu {...props} />
        </div>
        <FilterChips filters={filters} />
      </div>
      <div aria-busy={url.pending} className="transition-opacity aria-busy:opacity-80">
        {rows.length > 0 ? (
          <ResultsTable
            layout={layout}
            rows={rows}
            showOld={showOld}
            onRowClick={setOpened}
            sorting={{
              sort: query.sort,
              order: query.order,
              onChange: ({ sort, order }) => url.set({ sort, order }),
            }}
          />
        ) : query.search || filters.length > 0 ? (
          <EmptyState
            icon={SearchX}
            title="No row matches"
            actions={
              <ButtonLink href={url.href({ search: undefined, filters: undefined })}>
                Clear search and filters
              </ButtonLink>
            }
          />
        ) : (
          <EmptyState icon={SearchX} title={`No ${status} rows in this run`} />
        )}
      </div>
      <Pager offset={query.cursor} limit={query.limit} total={total} />
      {opened && (
        <RowTimeline robotId={run.robotId} rowId={opened.rowId} onClose={() => setOpened(undefined)}>
          <RowDetails layout={layout} row={opened} />
        </RowTimeline>
      )}
    </Card>
  );
}
