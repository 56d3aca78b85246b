import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";

const EXAMPLES: Record<string, unknown> = {
  number: 12.5,
  boolean: true,
  date: "2030-01-31",
  url: "https://shop.example/1",
  list: ["a", "b"],
};

interface PushCommandProps {
  origin: string;
  robotId?: string;
  fields: { name: string; selector?: string; type?: string }[];
}

export function PushCommand({ origin, robotId = "ROBOT_ID", fields }: PushCommandProps): ReactNode {
  const row = Object.fromEntries(
    fields.map(({ name, selector, type = "" }) => [selector || name || "name", EXAMPLES[type] ?? "text"]),
  );
  const command = [
    `curl "${origin}/api/v1/robots/${robotId}/runs?wait=true"`,
    `-H "Authorization: Bearer $ROWCALL_KEY"`,
    `-H "Content-Type: application/json"`,
    `-d '${JSON.stringify({ rows: [row] }).replaceAll("'", "'\\''")}'`,
  ].join(" \\\n  ");
  return <CodeBlock label="Command that posts rows" code={command} wrap />;
}
