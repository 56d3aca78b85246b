import { diffLines } from "diff";
import type { ReactNode } from "react";
import type { RobotDefinition } from "@/lib/schemas/robot";

const CONTEXT_LINES = 3;
const MOST_LINES = 200;

const asText = (definition: RobotDefinition): string => `${JSON.stringify(definition, null, 2)}\n`;

function trimmed(lines: string[], keep: number): string[] {
  return lines.length > keep * 2 + 1 ? [...lines.slice(0, keep), "…", ...lines.slice(-keep)] : lines;
}

/** What an edit changed. Without `before`, the whole definition. */
export function DefinitionDiff({
  before,
  after,
}: {
  before?: RobotDefinition;
  after: RobotDefinition;
}): ReactNode {
  const whole = [{ value: asText(after), added: false, removed: false }];
  const parts = (before && diffLines(asText(before), asText(after), { maxEditLength: 2000 })) || whole;
  return (
    <pre
      tabIndex={0}
      role="group"
      aria-label="Definition"
      className="max-h-80 overflow-auto py-2 font-mono text-xs/5 -outline-offset-2"
    >
      {parts.map(({ value, added, removed }, index) => {
        const lines = trimmed(
          value.trimEnd().split("\n"),
          added || removed || parts === whole ? MOST_LINES : CONTEXT_LINES,
        );
        const [sign, look] = added
          ? ["+", "bg-created-soft text-created"]
          : removed
            ? ["-", "bg-deleted-soft text-deleted"]
            : [" ", "text-muted"];
        return (
          <span key={index} className={`block w-max min-w-full px-4 ${look}`}>
            {lines.map((line) => `${sign} ${line}`).join("\n")}
          </span>
        );
      })}
    </pre>
  );
}
