"use client";

import { ListPlus, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { jsonOf } from "@/lib/channels/text";
import { exportedNames, type Layout } from "@/lib/schemas/robot";
import type { Value } from "@/lib/schemas/rows";
import type { MappingEntry } from "@/lib/schemas/trigger";
import { flatTarget, templateName } from "@/lib/triggers/names";
import type { ErrorAt, SectionProps } from "./draft";
import { FieldOptions } from "./field-options";
import { RemoveButton } from "./remove-button";

/** JSON keeps its type, so `12` is a number and `"12"` is text. Anything else is text. */
const readConstant = (text: string): Value => (text === "null" ? null : (jsonOf<Value>(text) ?? text));
const showConstant = (value: Value): string =>
  typeof value === "string" && readConstant(value) === value ? value : JSON.stringify(value);

function ConstantInput({ value, onChange }: { value: Value; onChange: (value: Value) => void }): ReactNode {
  const [typed, setTyped] = useState(showConstant(value));
  const isCurrent = showConstant(readConstant(typed)) === showConstant(value);
  return (
    <Input
      value={isCurrent ? typed : showConstant(value)}
      placeholder="Text, 12 or true"
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readConstant(target.value));
      }}
    />
  );
}

interface EntryProps {
  entry: MappingEntry;
  layout: Layout;
  onChange: (entry: MappingEntry) => void;
  errorAt: ErrorAt;
}

function EntryFields({ entry, layout, onChange, errorAt }: EntryProps): ReactNode {
  const { to, from, value = null, template } = entry;
  const kind = from !== undefined ? "from" : template !== undefined ? "template" : "value";
  const field = from ?? layout.fields[0].name;
  const blanks = {
    from: { from: field },
    value: { value: "" },
    template: { template: `{{ ${templateName(field)} }}` },
  };
  // A name that only repeats its field follows the field.
  const chooseField = (name: string): void =>
    onChange({ to: to === flatTarget(field) ? flatTarget(name) : to, from: name });
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-start gap-2">
      <FormField label="Name" hideLabel error={errorAt("to")} className="flex-1 basis-32">
        <Input
          value={to}
          placeholder="product.price"
          className="font-mono"
          onChange={({ target }) => onChange({ ...entry, to: target.value })}
        />
      </FormField>
      <FormField label="Kind" hideLabel className="w-32">
        <Select
          value={kind}
          onChange={({ target }) => onChange({ to, ...blanks[target.value as typeof kind] })}
        >
          <option value="from">Field</option>
          <option value="value">Constant</option>
          <option value="template">Template</option>
        </Select>
      </FormField>
      <FormField label="Source" hideLabel error={errorAt(kind)} className="flex-2 basis-48">
        {kind === "from" && (
          <Select value={field} onChange={({ target }) => chooseField(target.value)}>
            <FieldOptions layout={layout} chosen={field} />
          </Select>
        )}
        {kind === "value" && <ConstantInput value={value} onChange={(value) => onChange({ to, value })} />}
        {kind === "template" && (
          <Textarea
            rows={2}
            value={template}
            spellCheck={false}
            className="font-mono"
            onChange={({ target }) => onChange({ to, template: target.value })}
          />
        )}
      </FormField>
    </div>
  );
}

interface MappingSectionProps extends SectionProps {
  layout: Layout;
  isWebhook: boolean;
}

export function MappingSection({
  trigger: { mapping },
  change,
  errorAt,
  layout,
  isWebhook,
}: MappingSectionProps): ReactNode {
  const unmapped = exportedNames(layout)
    .filter((name) => !mapping.some(({ from }) => from === name))
    .map((name) => ({ to: flatTarget(name), from: name }));
  const next = unmapped[0] ?? { to: "", from: layout.fields[0].name };
  return (
    <Card
      title="Mapping"
      description={
        isWebhook
          ? "The shape of each row in the body. With no mapping, a row goes out as exported. A dot in a name nests."
          : "The values shown under each row. With no mapping, the message shows what changed."
      }
    >
      <div className="flex flex-col gap-3">
        {mapping.map((entry, index) => (
          <div
            key={index}
            role="group"
            aria-label={`Mapping ${index + 1}`}
            className="flex items-start gap-1 max-sm:border-b max-sm:pb-3"
          >
            <EntryFields
              entry={entry}
              layout={layout}
              onChange={(edited) => change({ mapping: mapping.with(index, edited) })}
              errorAt={(part) => errorAt(`mapping.${index}.${part}`)}
            />
            <RemoveButton
              what={`mapping ${index + 1}`}
              onClick={() => change({ mapping: mapping.toSpliced(index, 1) })}
            />
          </div>
        ))}
        {mapping.some(({ template }) => template !== undefined) && (
          <p className="text-muted text-xs">
            Templates are Liquid: <code>{"{{ title | upcase }}"}</code>,{" "}
            <code>{"{{ old-price | minus: price | round: 2 }}"}</code>,{" "}
            <code>{'{{ ["name with spaces"] }}'}</code>.
          </p>
        )}
        <div className="flex flex-wrap gap-2">
          <Button size="sm" icon={Plus} onClick={() => change({ mapping: [...mapping, next] })}>
            Add mapping
          </Button>
          {unmapped.length > 1 && (
            <Button
              size="sm"
              variant="ghost"
              icon={ListPlus}
              onClick={() => change({ mapping: [...mapping, ...unmapped] })}
            >
              Add all fields
            </Button>
          )}
        </div>
      </div>
    </Card>
  );
}
