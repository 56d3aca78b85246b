"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { useEditor } from "../draft/context";
import type { FieldDraft } from "../draft/types";

const EXAMPLES: Partial<Record<FieldDraft["type"], unknown>> = {
  number: 12.5,
  boolean: true,
  date: "2030-01-31",
  url: "https://shop.example/1",
  list: ["a", "b"],
};

export function PushHelp(): ReactNode {
  const { draft, robotId } = useEditor();
  const row = Object.fromEntries(
    draft.fields.map(({ name, selector, type }) => [selector || name || "name", EXAMPLES[type] ?? "text"]),
  );
  const command = [
    `curl "${location.origin}/api/v1/robots/${robotId ?? "ROBOT_ID"}/runs?wait=true"`,
    `-H "Authorization: Bearer $ROWCALL_KEY"`,
    `-H "Content-Type: application/json"`,
    `-d '${JSON.stringify({ rows: [row] }).replaceAll("'", "'\\''")}'`,
  ].join(" \\\n  ");
  return (
    <Card title="How to post rows">
      <div className="flex flex-col gap-3">
        <p className="text-muted">
          Post all current rows each time, with an{" "}
          <Link href="/settings/keys" target="_blank" className="link">
            API key
          </Link>{" "}
          that has write access. Each post is a run, and a row that it leaves out is Deleted.
          {!robotId && " The robot gets its id when you create it."}
        </p>
        <CodeBlock label="Command that posts rows" code={command} wrap />
      </div>
    </Card>
  );
}
