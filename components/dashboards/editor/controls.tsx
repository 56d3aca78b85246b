"use client";

import { useState, type ReactNode } from "react";
import { useAnswer } from "@/components/api/use-answer";
import { Checkbox } from "@/components/ui/checkbox";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { RobotView } from "@/lib/schemas/robot-view";
import { periodWords } from "../words";

export interface SettingsProps<Content> {
  content: Content;
  onChange(parts: Partial<Content>): void;
}

export const named = (names: readonly string[]): [string, string][] => names.map((name) => [name, name]);

interface ChoiceProps<Value> {
  label: string;
  value: Value | undefined;
  options: [value: string, label: string][];
  /** The words for choosing nothing. Absent: something must be chosen. */
  none?: string;
  hideLabel?: boolean;
  onChange(value: NoInfer<Value>): void;
}

export function Choice<Value extends string>({
  label,
  value,
  options,
  none,
  hideLabel,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <FormField label={label} hideLabel={hideLabel} className="flex-1 basis-36">
      <Select value={value ?? ""} onChange={({ target }) => onChange(target.value as Value)}>
        {(none || !value) && <option value="">{none ?? "Choose…"}</option>}
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </Select>
    </FormField>
  );
}

export function Period({ content: { days }, onChange }: SettingsProps<{ days: number }>): ReactNode {
  const options = [...new Set([1, 7, 30, 90, days])].map((count): [string, string] => [
    String(count),
    periodWords(count),
  ]);
  return (
    <Choice
      label="Period"
      value={String(days)}
      options={options}
      onChange={(chosen) => onChange({ days: Number(chosen) })}
    />
  );
}

interface ChecksProps<Value> {
  label: string;
  options: readonly Value[];
  chosen: readonly Value[];
  onChange(chosen: Value[]): void;
}

export function Checks<Value extends string>({
  label,
  options,
  chosen,
  onChange,
}: ChecksProps<Value>): ReactNode {
  const toggle = (value: Value): Value[] =>
    options.filter((each) => chosen.includes(each) !== (each === value));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium wrap-anywhere">{label}</legend>
      <div className="flex flex-wrap gap-x-4">
        {options.map((value) => (
          <Checkbox
            key={value}
            label={value}
            checked={chosen.includes(value)}
            onChange={() => onChange(toggle(value))}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function Line({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-end gap-3">{children}</div>;
}

const LISTED_ROBOTS = 50;

/** Lists the first robots; a team with more gets a search box beside it. */
export function RobotChoice({
  label,
  robot,
  onChoose,
}: {
  label: string;
  robot?: RobotView;
  onChoose(robot: RobotView): void;
}): ReactNode {
  const [search, setSearch] = useState("");
  const { value } = useAnswer("listRobots", { search, limit: LISTED_ROBOTS }, search ? 200 : 0);
  const found = value?.robots ?? [];
  const robots = robot && !found.some(({ id }) => id === robot.id) ? [robot, ...found] : found;
  return (
    <Line>
      {(search || value?.nextCursor) && (
        <FormField label="Find a robot" className="flex-1 basis-36">
          <Input
            type="search"
            maxLength={200}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </FormField>
      )}
      <Choice
        label={label}
        value={robot?.id}
        options={robots.map(({ id, name }) => [id, name])}
        onChange={(chosen) => robots.filter(({ id }) => id === chosen).forEach(onChoose)}
      />
    </Line>
  );
}
