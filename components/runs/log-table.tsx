import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import type { LogEntry } from "@/lib/schemas/run";
import { duration } from "./duration";

export function LogTable({ log }: { log: LogEntry[] }): ReactNode {
  return (
    <Table label="Pages read">
      <thead>
        <tr>
          <th>Address</th>
          <th>Answer</th>
          <th className="text-right">Took</th>
          <th className="text-right">Rows</th>
          <th>Note</th>
        </tr>
      </thead>
      <tbody>
        {log.map(({ url, kind, status, ms, rows, note }, index) => (
          <tr key={index} className="align-top">
            <td className="w-2/5 min-w-56 wrap-anywhere">
              {url} {kind !== "list" && <Badge>{kind}</Badge>}
            </td>
            <td>
              <Badge tone={status && status < 400 ? "success" : "danger"}>{status ?? "None"}</Badge>
            </td>
            <td className="text-muted text-right whitespace-nowrap tabular-nums">{duration(ms)}</td>
            <td className="text-right tabular-nums">{rows?.toLocaleString("en")}</td>
            <td className="text-muted min-w-56 wrap-anywhere">{note}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
