"use client";

import type { ReactNode } from "react";
import { oldFieldName } from "@/lib/schemas/robot";
import { useEditor } from "../draft/context";
import { SwitchOption, TextOption } from "../options";
import { SOURCE_WORDS } from "../words";
import { Columns, Fold, summaryOf } from "./fold";

export function HoldingSection(): ReactNode {
  const { type, holdSuspectRuns } = useEditor().draft;
  return (
    <Fold
      title="Runs that look broken"
      summary={holdSuspectRuns ? "Held for review" : "Never held"}
      paths={["holdSuspectRuns", "source.emptySelector"]}
    >
      <SwitchOption
        name="holdSuspectRuns"
        label="Hold them for review"
        hint="When no row matches, most rows vanish or a field goes blank, nothing is sent until somebody accepts the run."
      />
      {SOURCE_WORDS[type].row && (
        <TextOption
          name="emptySelector"
          path="source.emptySelector"
          code
          label="Sign of a truly empty list"
          example={type === "json" ? "$.noResults" : ".no-results"}
          hint="A selector for the site's “No results”. When it matches, finding no row is not a fault."
        />
      )}
    </Fold>
  );
}

export function HistorySection(): ReactNode {
  const { draft } = useEditor();
  const { tags, oldValuePrefix, retentionDays, retentionRuns } = draft;
  const example = draft.fields.find(({ role, name }) => role === "value" && name)?.name ?? "price";
  return (
    <Fold
      title="Old values, tags and history"
      summary={summaryOf(
        [
          oldValuePrefix,
          tags,
          retentionDays && `${retentionDays} days`,
          retentionRuns && `${retentionRuns} runs`,
        ],
        "All kept",
      )}
      paths={["oldValuePrefix", "tags", "retention"]}
    >
      <Columns>
        <TextOption
          name="oldValuePrefix"
          path="oldValuePrefix"
          code
          label="Old value prefix"
          placeholder="old-"
          hint={`Exports and triggers get ${oldFieldName(draft, example)} beside ${example}.`}
        />
        <TextOption
          name="tags"
          path="tags"
          label="Tags"
          example="prices, competitors"
          hint="Separated by commas."
          rule="Use up to 20 tags, of 40 characters at most."
        />
        <TextOption
          name="retentionDays"
          path="retention.days"
          label="Days of runs to keep"
          placeholder="All"
          rule="Enter a whole number from 1 to 36500."
        />
        <TextOption
          name="retentionRuns"
          path="retention.runs"
          label="Number of runs to keep"
          placeholder="All"
          hint="The baseline always stays."
          rule="Enter a whole number from 1 to 1000000."
        />
      </Columns>
    </Fold>
  );
}
