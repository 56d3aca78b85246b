import { ScrollText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { OutputOf } from "@/components/api/client";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";

type AuditPage = OutputOf<"listAudit">;

const PAGE_OF: Record<string, string | undefined> = {
  robot: "/robots",
  run: "/runs",
  dashboard: "/dashboards",
};

function Change({ action, subjectId, subjectName, detail }: AuditPage["entries"][number]): ReactNode {
  const [kind, verb] = action.split(".");
  const page = subjectId && verb !== "deleted" && PAGE_OF[kind];
  return (
    <>
      <span className="inline-block first-letter:uppercase">{action.replace(/[._-]/g, " ")}:</span>{" "}
      {page ? (
        <Link href={`${page}/${subjectId}`} prefetch={false} className="link font-medium">
          {subjectName}
        </Link>
      ) : (
        <span className="font-medium">{subjectName}</span>
      )}
      {kind === "robot" && page && verb !== "created" && (
        <Link
          href={`/robots/${subjectId}/revisions`}
          prefetch={false}
          className="link ml-2 text-xs whitespace-nowrap"
        >
          Earlier definitions
        </Link>
      )}
      {detail && <p className="text-muted text-xs">{detail}</p>}
    </>
  );
}

export function AuditCard({ entries, nextCursor, newest }: AuditPage & { newest: boolean }): ReactNode {
  return (
    <Card flush title="Audit log" description="Who changed what in this team, newest first.">
      {entries.length === 0 ? (
        <EmptyState icon={ScrollText} title="Nothing yet">
          Changes to robots, triggers, dashboards, members and keys appear here.
        </EmptyState>
      ) : (
        <Table label="Audit log">
          <thead>
            <tr>
              <th>Change</th>
              <th className="max-sm:hidden">By</th>
              <th className="max-sm:hidden">When</th>
            </tr>
          </thead>
          <tbody>
            {entries.map((entry) => (
              <tr key={entry.id} className="align-baseline">
                <td className="wrap-anywhere">
                  <Change {...entry} />
                  <p className="text-muted text-xs sm:hidden">
                    {entry.actorName} · <Time value={entry.createdAt} />
                  </p>
                </td>
                <td className="w-52 wrap-anywhere max-sm:hidden">{entry.actorName}</td>
                <td className="text-muted w-48 tabular-nums max-sm:hidden">
                  <Time value={entry.createdAt} exact />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {(nextCursor || !newest) && (
        <nav aria-label="Pages of the log" className="flex justify-end gap-2 border-t px-4 py-2.5">
          {!newest && (
            <ButtonLink size="sm" href="/settings/audit">
              Newest
            </ButtonLink>
          )}
          {nextCursor && (
            <ButtonLink size="sm" href={`/settings/audit?cursor=${nextCursor}`}>
              Older
            </ButtonLink>
          )}
        </nav>
      )}
    </Card>
  );
}
