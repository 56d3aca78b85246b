import clsx from "clsx";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import type { Sample } from "@/lib/picker/sample";
import { RowsTable } from "./rows-table";

/** Rows as they would be read, with how well each field does. */
export function SampleView({ sample, className }: { sample: Sample; className?: string }): ReactNode {
  const { warnings, columns, rows, count } = sample;
  return (
    <div className={clsx("flex min-h-0 flex-col overflow-y-auto", className)}>
      {warnings.length > 0 && (
        <div className="flex flex-col gap-2 border-b p-3">
          {warnings.map((warning) => (
            <Alert key={warning} tone="warning" className="text-xs">
              {warning}
            </Alert>
          ))}
        </div>
      )}
      {rows.length > 0 ? (
        <RowsTable label="Previewed rows" columns={columns} rows={rows} />
      ) : (
        <p className="text-muted p-8 text-center">No rows were found.</p>
      )}
      {count > rows.length && (
        <p className="text-muted border-t px-4 py-2 text-xs">
          The first {rows.length} rows are shown. The figures cover all {count.toLocaleString("en")}.
        </p>
      )}
    </div>
  );
}
