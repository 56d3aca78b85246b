"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/form-field";
import { useEditor, useOwnIssue } from "../draft/context";
import { stepDraft } from "../draft/from-robot";
import { withChange } from "../draft/lists";
import type { StepDraft } from "../draft/types";
import { ItemButtons } from "../item-buttons";
import { ChoiceControl, TextControl } from "../options";
import { STEP_WORDS } from "../words";

interface StepsProps {
  name: "steps" | "loginSteps";
  path: string;
  noun: string;
  title: string;
}

const TARGETS: Partial<Record<StepDraft["action"], string>> = {
  goTo: "https://",
  scroll: "Selector, or blank for the page's end",
};

export function Steps({ name, path, noun, title }: StepsProps): ReactNode {
  const { draft, change } = useEditor();
  const steps = draft[name];
  const set = (list: StepDraft[]): void => change({ [name]: list });
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-2 font-medium">{title}</legend>
      {steps.map(({ id, action, target, value }, index) => (
        <div
          key={id}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          className="flex flex-wrap items-start gap-2"
        >
          <ChoiceControl
            path={`${path}.${index}.action`}
            label="Action"
            hideLabel
            className="w-28"
            choices={STEP_WORDS}
            value={action}
            onChange={(chosen) => set(withChange(steps, id, { action: chosen }))}
          />
          <TextControl
            path={`${path}.${index}.${action === "goTo" ? "url" : "selector"}`}
            code
            label={action === "goTo" ? "Address" : "Selector"}
            hideLabel
            className="flex-1 basis-36"
            placeholder={TARGETS[action] ?? "Selector"}
            value={target}
            onChange={(typed) => set(withChange(steps, id, { target: typed }))}
          />
          {(action === "fill" || action === "select") && (
            <TextControl
              path={`${path}.${index}.value`}
              code
              label="Value"
              hideLabel
              className="flex-1 basis-36"
              placeholder="Value"
              value={value}
              onChange={(typed) => set(withChange(steps, id, { value: typed }))}
            />
          )}
          <ItemButtons
            what={`${noun.toLowerCase()} ${index + 1}`}
            list={steps}
            index={index}
            onChange={set}
          />
        </div>
      ))}
      <FieldError message={useOwnIssue(path)} />
      <Button size="sm" icon={Plus} className="self-start" onClick={() => set([...steps, stepDraft()])}>
        Add {noun.toLowerCase()}
      </Button>
    </fieldset>
  );
}
