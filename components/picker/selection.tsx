"use client";

import { Maximize2, Minimize2, X } from "lucide-react";
import type { ReactNode } from "react";
import { useEditor } from "@/components/robot-form/draft/context";
import { useFieldBinding } from "@/components/robot-form/draft/field-binding";
import { without } from "@/components/robot-form/draft/lists";
import type { FieldDraft } from "@/components/robot-form/draft/types";
import { ChoiceControl, TextControl, TextOption } from "@/components/robot-form/options";
import { blankSelectorWords, PAGING_WORDS, ROLE_WORDS, SOURCE_WORDS } from "@/components/robot-form/words";
import { Button } from "@/components/ui/button";
import { MARK_COLOURS } from "@/lib/inert/style";
import type { Picks } from "./use-picks";

type OnPick = Picks["pick"];

function Heading({ mark, children }: { mark: keyof typeof MARK_COLOURS; children: ReactNode }): ReactNode {
  return (
    <h3 className="flex items-center gap-1.5 text-xs font-medium">
      <span aria-hidden className="size-2.5 rounded-xs" style={{ background: MARK_COLOURS[mark] }} />
      {children}
    </h3>
  );
}

const RESIZINGS = [
  { action: "widen", label: "Widen", icon: Maximize2 },
  { action: "narrow", label: "Narrow", icon: Minimize2 },
] as const;

function Resize({ what, field, pick }: { what: string; field?: number; pick: OnPick }): ReactNode {
  if (useEditor().draft.type !== "html") return null;
  return RESIZINGS.map(({ action, label, icon }) => (
    <Button
      key={action}
      variant="ghost"
      size="icon"
      icon={icon}
      title={label}
      aria-label={`${label} ${what}`}
      onClick={() => pick({ action, field })}
    />
  ));
}

const Buttons = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex h-9 shrink-0 items-center">{children}</div>
);

function PickedField({ field, index, pick }: { field: FieldDraft; index: number; pick: OnPick }): ReactNode {
  const { draft, change } = useEditor();
  const bind = useFieldBinding(field, index);
  const what = `field ${index + 1}`;
  return (
    <div
      role="group"
      aria-label={`Field ${index + 1}`}
      className="grid grid-cols-[1fr_auto] items-start gap-1.5 @max-sm:mb-3 @sm:grid-cols-[2fr_3fr_5.75rem_auto]"
    >
      <TextControl {...bind("name")} label="Name" hideLabel />
      <TextControl
        {...bind("selector")}
        code
        label={SOURCE_WORDS[draft.type].field.label}
        hideLabel
        placeholder={blankSelectorWords(draft, field)}
        className="row-start-2 @sm:row-auto"
      />
      <ChoiceControl {...bind("role")} label="Role" hideLabel choices={ROLE_WORDS} />
      <Buttons>
        <Resize what={what} field={index} pick={pick} />
        <Button
          variant="ghost"
          size="icon"
          icon={X}
          title="Remove"
          aria-label={`Remove ${what}`}
          onClick={() => change({ fields: without(draft.fields, field.id) })}
        />
      </Buttons>
    </div>
  );
}

/** What has been picked, as selectors that can also be typed. */
export function Selection({ pick, onAddField }: { pick: OnPick; onAddField: () => void }): ReactNode {
  const { draft, change } = useEditor();
  const { paging, next, type } = draft;
  return (
    <div className="@container flex flex-col gap-1.5 p-3">
      <Heading mark="row">Rows</Heading>
      <div className="flex items-start gap-1.5">
        <TextOption
          name="row"
          path="source.row"
          code
          label={SOURCE_WORDS[type].row?.label}
          hideLabel
          placeholder="Click an item, or type a selector"
          className="flex-1"
        />
        <Buttons>
          <Resize what="the rows" pick={pick} />
        </Buttons>
      </div>
      <div className="mt-1.5 flex items-center justify-between">
        <Heading mark="field">Fields</Heading>
        <Button variant="ghost" size="sm" onClick={onAddField}>
          Type a field
        </Button>
      </div>
      {draft.fields.map((field, index) => (
        <PickedField key={field.id} field={field} index={index} pick={pick} />
      ))}
      <div className="mt-1.5">
        <Heading mark="next">Next page</Heading>
      </div>
      {paging === "none" || paging === "next" ? (
        <TextControl
          path="source.next"
          code
          label="Next link"
          hideLabel
          placeholder="One page only"
          value={paging === "next" ? next : ""}
          onChange={(typed) => change({ next: typed, paging: typed ? "next" : "none" })}
        />
      ) : (
        <p className="text-muted">{PAGING_WORDS[paging]}. The form has its settings.</p>
      )}
    </div>
  );
}
