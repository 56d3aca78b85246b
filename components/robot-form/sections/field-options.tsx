"use client";

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { FieldError } from "@/components/ui/form-field";
import { useEditor, useOwnIssue } from "../draft/context";
import type { FieldBinding } from "../draft/field-binding";
import { readsHtml } from "../draft/to-robot";
import type { Draft, FieldDraft } from "../draft/types";
import { TextControl } from "../options";
import { TIME_ZONES } from "./time-zones";

export const FIELD_OPTIONS = [
  "attribute",
  "pattern",
  "remove",
  "locale",
  "timeZone",
  "dropParams",
  "keepParams",
  "detail",
];

export function optionsSummary(draft: Draft, field: FieldDraft): string {
  const { attribute, pattern, remove, locale, timeZone, dropParams, keepParams, type } = field;
  return [
    field.detail && "from the detail page",
    attribute && readsHtml(draft, field) && `reads ${attribute}`,
    remove && `removes ${remove}`,
    pattern && `keeps ${pattern}`,
    (type === "number" || type === "date") && locale,
    type === "date" && timeZone,
    type === "url" && dropParams && `ignores ${dropParams}`,
    type === "url" && keepParams && `keeps ${keepParams}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function FieldOptions({ field, bind }: { field: FieldDraft; bind: FieldBinding }): ReactNode {
  const { draft } = useEditor();
  const detail = bind("detail");
  const detailIssue = useOwnIssue(detail.path);
  const { type } = field;
  return (
    <div className="bg-canvas mb-1.5 grid gap-3 rounded-md border p-3 @md:grid-cols-2">
      {readsHtml(draft, field) && (
        <TextControl
          {...bind("attribute")}
          code
          label="Attribute"
          example="href"
          hint="Read in place of the text."
        />
      )}
      <TextControl
        {...bind("remove")}
        code
        label="Remove"
        example="\(.*\)"
        hint="A regular expression. Every match is removed."
      />
      <TextControl
        {...bind("pattern")}
        code
        label="Keep only"
        example="SKU (\w+)"
        hint="A regular expression. Its first group, or its match, is kept."
      />
      {(type === "number" || type === "date") && (
        <TextControl
          {...bind("locale")}
          label="Locale"
          example="de-DE"
          hint="How it is written. Left blank, the page's language."
        />
      )}
      {type === "date" && (
        <TextControl
          {...bind("timeZone")}
          list={TIME_ZONES}
          label="Time zone"
          placeholder="UTC"
          hint="For times that name none."
        />
      )}
      {type === "url" && (
        <>
          <TextControl
            {...bind("dropParams")}
            code
            label="Link parameters to ignore"
            example="ref, pos_*"
            hint="Known tracking parameters are ignored already."
          />
          <TextControl
            {...bind("keepParams")}
            code
            label="Link parameters to keep"
            example="sid"
            hint="They stay, even if they look like tracking."
          />
        </>
      )}
      {draft.type !== "push" && (
        <div className="col-span-full">
          <Checkbox
            label="Read from the row's detail page"
            checked={detail.value}
            onChange={(event) => detail.onChange(event.target.checked)}
          />
          <FieldError message={detailIssue && `${detailIssue} It is under “Detail pages”.`} />
        </div>
      )}
    </div>
  );
}
