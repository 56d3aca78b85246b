"use client";

import type { ComponentProps, ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { useEditor, useIssues, useOwnIssue } from "./draft/context";
import type { OptionOf } from "./draft/types";

type Look = Omit<ComponentProps<typeof FormField>, "children" | "error">;

interface ControlProps<Value> extends Look {
  /** Where the robot holds this value, which is how its problems find it. */
  path: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface TextProps extends ControlProps<string> {
  /** What applies when it is left blank. */
  placeholder?: string;
  example?: string;
  /** Selectors, patterns and the like: fixed-width, and never corrected by the keyboard. */
  code?: boolean;
  lines?: number;
  list?: string;
  /** Said in place of the schema's own message. */
  rule?: string;
}

export const CODE_INPUT = {
  className: "font-mono",
  spellCheck: false,
  autoCapitalize: "none",
  autoCorrect: "off",
};

export function TextControl({
  path,
  value,
  onChange,
  example,
  placeholder = example && `e.g. ${example}`,
  code,
  lines,
  list,
  rule,
  ...look
}: TextProps): ReactNode {
  const [issue] = useIssues(path);
  const props = { value, placeholder, autoComplete: "off", ...(code && CODE_INPUT) };
  return (
    <FormField {...look} error={issue && (rule ?? issue.message)}>
      {lines ? (
        <Textarea {...props} rows={lines} onChange={(event) => onChange(event.target.value)} />
      ) : (
        <Input {...props} list={list} onChange={(event) => onChange(event.target.value)} />
      )}
    </FormField>
  );
}

/** `choices` are values with their words, in order. */
export function ChoiceControl<Value extends string>({
  path,
  value,
  onChange,
  choices,
  ...look
}: ControlProps<Value> & { choices: Record<Value, string> | [Value, string][] }): ReactNode {
  return (
    <FormField {...look} error={useOwnIssue(path)}>
      <Select value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {(Array.isArray(choices) ? choices : Object.entries<string>(choices)).map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </Select>
    </FormField>
  );
}

export function TextOption({
  name,
  ...props
}: Omit<TextProps, "value" | "onChange"> & { name: OptionOf<string> }): ReactNode {
  const { draft, change } = useEditor();
  return <TextControl {...props} value={draft[name]} onChange={(value) => change({ [name]: value })} />;
}

export function SwitchOption({
  name,
  ...props
}: ComponentProps<typeof Checkbox> & { name: OptionOf<boolean> }): ReactNode {
  const { draft, change } = useEditor();
  return (
    <Checkbox
      {...props}
      checked={draft[name]}
      onChange={(event) => change({ [name]: event.target.checked })}
    />
  );
}

/** A choice among the robot's own fields. */
export function FieldChoice({
  fieldId,
  onChange,
  none,
  ...props
}: Look & { path: string; fieldId?: number; onChange: (fieldId?: number) => void; none: string }): ReactNode {
  const { fields } = useEditor().draft;
  return (
    <ChoiceControl
      {...props}
      value={fields.some(({ id }) => id === fieldId) ? String(fieldId) : ""}
      onChange={(id) => onChange(id ? Number(id) : undefined)}
      choices={[
        ["", none],
        ...fields.map(({ id, name }, index): [string, string] => [String(id), name || `Field ${index + 1}`]),
      ]}
    />
  );
}
