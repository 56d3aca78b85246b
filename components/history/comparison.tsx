"use client";

import { ArrowLeftRight, Equal } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/components/api/client";
import { Pager } from "@/components/data-table/pager";
import { useUrlState } from "@/components/data-table/use-url-state";
import { ResultsTable } from "@/components/results/results-table";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Spinner } from "@/components/ui/spinner";
import { TabLinks } from "@/components/ui/tab-links";
import { RowTimeline } from "./row-timeline";
import { RunChoice } from "./run-choice";

export function Comparison({
  from,
  to,
  counts,
  warnings,
  layout,
  rows,
  total,
  limit,
}: OutputOf<"compareRuns"> & { limit: number }): ReactNode {
  const url = useUrlState();
  const [rowId, setRowId] = useState<number>();
  const change = url.get("change");
  const pair = { from: from.id, to: to.id };
  const tabs = [
    { label: "Differences", count: counts.created + counts.changed + counts.deleted },
    { label: "Created", count: counts.created },
    { label: "Changed", count: counts.changed },
    { label: "Deleted", count: counts.deleted },
    { label: "Existed", count: counts.existed },
  ].map((tab, index) => {
    const own = index === 0 ? undefined : tab.label;
    return { ...tab, href: url.href({ ...pair, change: own }), active: own === change };
  });

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <RunChoice label="From" run={from} onChoose={(id) => url.set({ ...pair, from: id })} />
        <Button
          variant="ghost"
          size="icon"
          icon={ArrowLeftRight}
          aria-label="Swap the runs"
          onClick={() => url.set({ from: to.id, to: from.id })}
        />
        <RunChoice label="To" run={to} onChoose={(id) => url.set({ ...pair, to: id })} />
        {url.pending && <Spinner label="Comparing" />}
      </div>
      {warnings.map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      <Card flush>
        <div className="px-4 pt-1">
          <TabLinks label="Statuses" tabs={tabs} />
        </div>
        {total > 0 ? (
          <ResultsTable layout={layout} rows={rows} onRowClick={(row) => setRowId(row.rowId)} />
        ) : (
          <EmptyState icon={Equal} title={change ? `No ${change} rows` : "These runs have the same rows"} />
        )}
        <Pager offset={Number(url.get("cursor") ?? 0)} limit={limit} total={total} />
      </Card>
      {rowId !== undefined && (
        <RowTimeline robotId={to.robotId} rowId={rowId} onClose={() => setRowId(undefined)} />
      )}
    </>
  );
}
