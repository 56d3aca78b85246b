"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/checkbox";
import { FieldError, FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { VALUE_OPS } from "@/lib/schemas/filter";
import type { Layout } from "@/lib/schemas/robot";
import { CHANGES } from "@/lib/schemas/rows";
import {
  CHANGE_OPS,
  isMoveOp,
  isValueOp,
  takesNoValue,
  type Condition,
  type ConditionOp,
} from "@/lib/schemas/trigger";
import type { ErrorAt, SectionProps } from "./draft";
import { FieldOptions } from "./field-options";
import { RemoveButton } from "./remove-button";
import { OP_WORDS } from "./words";

interface ConditionProps {
  condition: Condition;
  layout: Layout;
  onChange: (condition: Condition) => void;
  errorAt: ErrorAt;
}

const opOptions = (ops: readonly ConditionOp[]): ReactNode =>
  ops.map((op) => (
    <option key={op} value={op}>
      {OP_WORDS[op]}
    </option>
  ));

function ConditionFields({ condition, layout, onChange, errorAt }: ConditionProps): ReactNode {
  const { field, op, value = "", since = "previousRun" } = condition;
  const hasOldValue = (name: string): boolean =>
    layout.fields.some((own) => own.name === name && own.role === "value");
  const chooseField = (name: string): void =>
    onChange({ ...condition, field: name, op: hasOldValue(name) || isValueOp(op) ? op : "equals" });
  return (
    <div className="flex min-w-0 flex-1 flex-wrap gap-2">
      <FormField label="Field" hideLabel error={errorAt("field")} className="flex-1 basis-28">
        <Select value={field} onChange={({ target }) => chooseField(target.value)}>
          <FieldOptions layout={layout} chosen={field} />
        </Select>
      </FormField>
      <FormField label="Test" hideLabel className="flex-1 basis-52">
        <Select
          value={op}
          onChange={({ target }) => onChange({ ...condition, op: target.value as ConditionOp })}
        >
          {(hasOldValue(field) || !isValueOp(op)) && (
            <optgroup label="How it changed">{opOptions(CHANGE_OPS)}</optgroup>
          )}
          <optgroup label="What it holds">{opOptions(VALUE_OPS)}</optgroup>
        </Select>
      </FormField>
      {!takesNoValue(op) && (
        <FormField label="Value" hideLabel error={errorAt("value")} className="flex-1 basis-20">
          <Input
            value={String(value)}
            placeholder="Value"
            onChange={({ target }) => onChange({ ...condition, value: target.value })}
          />
        </FormField>
      )}
      {isMoveOp(op) && (
        <FormField label="Measured" hideLabel className="flex-1 basis-44">
          <Select
            value={since}
            onChange={({ target }) => onChange({ ...condition, since: target.value as Condition["since"] })}
          >
            <option value="previousRun">since last run</option>
            <option value="lastAlert">since last alert</option>
          </Select>
        </FormField>
      )}
    </div>
  );
}

function firstCondition({ fields }: Layout): Condition {
  const valueFields = fields.filter(({ role }) => role === "value");
  const field = valueFields.find(({ type }) => type === "number") ?? valueFields[0];
  return field ? { field: field.name, op: "changed" } : { field: fields[0].name, op: "contains" };
}

export function RowsSection({
  trigger,
  change,
  errorAt,
  layout,
}: SectionProps & { layout: Layout }): ReactNode {
  const { on, when, match } = trigger;
  return (
    <Card
      title="Which rows"
      description="A row is sent when it is of a chosen kind and passes the conditions."
    >
      <div className="flex flex-col gap-4">
        <fieldset>
          <legend className="sr-only">Kinds of row</legend>
          <div className="flex flex-wrap gap-x-5 gap-y-1">
            {CHANGES.map((kind) => (
              <Checkbox
                key={kind}
                label={kind}
                checked={on.includes(kind)}
                onChange={({ target }) =>
                  change({
                    on: CHANGES.filter((other) => (other === kind ? target.checked : on.includes(other))),
                  })
                }
              />
            ))}
          </div>
          <FieldError message={errorAt("on")} />
        </fieldset>
        {when.length > 1 && (
          <Segmented
            label="How the conditions combine"
            value={match}
            options={[
              { value: "all", label: "All conditions" },
              { value: "any", label: "Any condition" },
            ]}
            onChange={(match) => change({ match })}
          />
        )}
        {when.map((condition, index) => (
          <div
            key={index}
            role="group"
            aria-label={`Condition ${index + 1}`}
            className="flex items-start gap-1 max-sm:border-b max-sm:pb-4"
          >
            <ConditionFields
              condition={condition}
              layout={layout}
              onChange={(edited) => change({ when: when.with(index, edited) })}
              errorAt={(part) => errorAt(`when.${index}.${part}`)}
            />
            <RemoveButton
              what={`condition ${index + 1}`}
              onClick={() => change({ when: when.toSpliced(index, 1) })}
            />
          </div>
        ))}
        <Button
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => change({ when: [...when, firstCondition(layout)] })}
        >
          Add condition
        </Button>
      </div>
    </Card>
  );
}
