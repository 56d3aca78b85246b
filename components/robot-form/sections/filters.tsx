"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { counted } from "@/components/ui/counted";
import { FieldError } from "@/components/ui/form-field";
import { VALUE_OP_LABELS, VALUE_OPS, type ValueOp } from "@/lib/schemas/filter";
import { useEditor, useOwnIssue } from "../draft/context";
import { nextId } from "../draft/from-robot";
import { withChange } from "../draft/lists";
import { takesValue } from "../draft/to-robot";
import type { FilterDraft } from "../draft/types";
import { ItemButtons } from "../item-buttons";
import { ChoiceControl, FieldChoice, TextControl } from "../options";
import { Fold } from "./fold";

const TESTS = VALUE_OPS.map((op): [ValueOp, string] => [op, VALUE_OP_LABELS[op]]);

export function FiltersSection(): ReactNode {
  const { draft, change } = useEditor();
  const { filters } = draft;
  const edit = (id: number, edited: Partial<FilterDraft>): void =>
    change({ filters: withChange(filters, id, edited) });
  const add = (): void =>
    change({
      filters: [...filters, { id: nextId(), fieldId: draft.fields[0]?.id, op: "equals", value: "" }],
    });
  return (
    <Fold
      title="Rows to skip"
      summary={filters.length > 0 ? counted(filters.length, "filter") : "None"}
      paths={["skipRows"]}
    >
      <p className="text-muted">
        A row that passes any of these tests is left out, such as one whose badge is Sponsored.
      </p>
      {filters.map((filter, index) => (
        <div
          key={filter.id}
          role="group"
          aria-label={`Filter ${index + 1}`}
          className="flex items-start gap-2"
        >
          <div className="grid min-w-0 flex-1 items-start gap-2 @md:grid-cols-3">
            <FieldChoice
              path={`skipRows.${index}.field`}
              label="Field"
              hideLabel
              none="Choose a field"
              fieldId={filter.fieldId}
              onChange={(fieldId) => edit(filter.id, { fieldId })}
            />
            <ChoiceControl
              path={`skipRows.${index}.op`}
              label="Test"
              hideLabel
              choices={TESTS}
              value={filter.op}
              onChange={(op) => edit(filter.id, { op })}
            />
            {takesValue(filter) && (
              <TextControl
                path={`skipRows.${index}.value`}
                label="Value"
                hideLabel
                placeholder="Value"
                value={String(filter.value)}
                onChange={(value) => edit(filter.id, { value })}
              />
            )}
          </div>
          <ItemButtons
            unordered
            what={`filter ${index + 1}`}
            list={filters}
            index={index}
            onChange={(list) => change({ filters: list })}
          />
        </div>
      ))}
      <FieldError message={useOwnIssue("skipRows")} />
      <Button size="sm" icon={Plus} className="self-start" onClick={add}>
        Add filter
      </Button>
    </Fold>
  );
}
