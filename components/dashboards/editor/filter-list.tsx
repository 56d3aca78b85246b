import { ListFilter, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { operandProblem, VALUE_OP_LABELS, type Filter } from "@/lib/schemas/filter";
import { Choice, named, type SettingsProps } from "./controls";

export function FilterList({
  content: { filters },
  names,
  onChange,
}: SettingsProps<{ filters: Filter[] }> & { names: string[] }): ReactNode {
  const edit = (at: number, parts: Partial<Filter>): void =>
    onChange({ filters: filters.with(at, { ...filters[at], ...parts }) });
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">Filters</legend>
      {filters.map(({ field, op, value }, at) => (
        <div key={at} className="flex flex-wrap items-center gap-2">
          <Choice
            hideLabel
            label={`Field of filter ${at + 1}`}
            value={field}
            options={named(names)}
            onChange={(chosen) => edit(at, { field: chosen })}
          />
          <Choice
            hideLabel
            label={`Test of filter ${at + 1}`}
            value={op}
            options={Object.entries(VALUE_OP_LABELS)}
            onChange={(chosen) => edit(at, { op: chosen })}
          />
          {operandProblem(op, undefined) && (
            <FormField hideLabel label={`Value of filter ${at + 1}`} className="flex-1 basis-36">
              <Input
                value={String(value ?? "")}
                onChange={({ target }) => edit(at, { value: target.value })}
              />
            </FormField>
          )}
          <Button
            variant="ghost"
            size="icon"
            icon={X}
            aria-label={`Remove filter ${at + 1}`}
            onClick={() => onChange({ filters: filters.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={ListFilter}
        className="self-start"
        onClick={() => onChange({ filters: [...filters, { field: names[0], op: "contains" }] })}
      >
        Add filter
      </Button>
    </fieldset>
  );
}
