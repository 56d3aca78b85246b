import type { Field } from "@/lib/schemas/field";
import type { Filter } from "@/lib/schemas/filter";
import type { Recipe, RobotDefinition } from "@/lib/schemas/robot";
import type { Paging, Source, Step } from "@/lib/schemas/source";
import { SOURCE_WORDS } from "../words";
import { fieldDraft } from "./from-robot";
import type { Draft, FieldDraft, FilterDraft, StepDraft } from "./types";

const isBlank = (value: unknown): boolean =>
  value === undefined ||
  value === "" ||
  value === false ||
  (typeof value === "object" && value !== null && Object.keys(value).length === 0);

/** An option that was left blank is absent. */
function filled<Options extends object>(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => !isBlank(value))) as Options;
}

const partsOf = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/** Text that is no number becomes NaN, which the schema refuses. */
const numberOf = (text: string): number | undefined =>
  text.trim() ? (/^\s*\d+(\.\d{1,2})?\s*$/.test(text) ? Number(text) : NaN) : undefined;

export const addressesOf = (text: string): string[] => [
  ...new Set(partsOf(text, /[\r\n]|\s(?=https?:\/\/)/i)),
];

function pairsOf(lines: string[], joint: string): Record<string, string> {
  return Object.fromEntries(
    lines.map((line) => {
      const [name, ...value] = line.split(joint);
      return [name.trim(), value.join(joint).trim()];
    }),
  );
}

/** Whether a field is read from HTML, where an attribute can stand in for the text. */
export const readsHtml = ({ type }: Pick<Draft, "type">, { detail }: Pick<FieldDraft, "detail">): boolean =>
  type === "html" || type === "table" || (detail && type !== "json");

function typedField(draft: Draft, field: FieldDraft): Field {
  const { name, type, role } = field;
  const options = filled({
    selector: field.selector.trim(),
    attribute: readsHtml(draft, field) ? field.attribute.trim() : "",
    type: type || undefined,
    detail: field.detail && draft.type !== "push",
    pattern: field.pattern,
    remove: field.remove,
    locale: type === "number" || type === "date" ? field.locale.trim() : "",
    timeZone: type === "date" ? field.timeZone.trim() : "",
    dropParams: type === "url" ? partsOf(field.dropParams, /,/) : [],
    keepParams: type === "url" ? partsOf(field.keepParams, /,/) : [],
  });
  return { name, role, ...options };
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** An untouched field is sent as it was stored: a redefined one would be left out of the next comparison. */
function fieldOf(draft: Draft, field: FieldDraft): Field {
  const { saved, name } = field;
  const typed = typedField(draft, field);
  const isUntouched =
    saved && draft.type !== "push" && isSame(typed, typedField(draft, fieldDraft({ ...saved, name })));
  return isUntouched ? { ...saved, name } : typed;
}

function stepOf({ action, target, value }: StepDraft): Step {
  if (action === "goTo") return { action, url: target };
  if (action === "scroll") return filled({ action, selector: target });
  if (action === "fill" || action === "select") return { action, selector: target, value };
  return { action, selector: target };
}

function pagingOf(draft: Draft): Paging | undefined {
  const { paging: type } = draft;
  const start = numberOf(draft.pagingStart);
  if (type === "pageNumber") return { type, start: start ?? 1 };
  if (type === "offset") return filled({ type, start: start ?? 0, step: numberOf(draft.pagingStep) });
  if (type === "cursor")
    return { type, path: draft.cursorPath, ...filled({ parameter: draft.cursorParameter.trim() }) };
  if (type === "loadMore") return { type, selector: draft.moreSelector };
  return type === "scroll" ? { type } : undefined;
}

const nameOf = ({ fields }: Draft, id?: number): string | undefined =>
  fields.find((field) => field.id === id)?.name;

export function sourceOf(draft: Draft): Source {
  const { type, browser, method } = draft;
  if (type === "push") return { type };
  const hasSelectors = Boolean(SOURCE_WORDS[type].row);
  return filled({
    type,
    urls: addressesOf(draft.urls),
    row: hasSelectors ? draft.row.trim() : "",
    emptySelector: hasSelectors ? draft.emptySelector.trim() : "",
    // A feed names its own next page, which any text here switches on.
    next: draft.paging === "next" ? draft.next.trim() || (type === "feed" ? "next" : "") : "",
    paging: pagingOf(draft),
    maxPages: draft.paging === "none" ? undefined : numberOf(draft.maxPages),
    detailLink: nameOf(draft, draft.detailFieldId),
    encoding: draft.encoding.trim(),
    delimiter: type === "csv" ? draft.delimiter.replace("\\t", "\t") : "",
    method: method === "POST" ? method : undefined,
    headers: pairsOf(partsOf(draft.headers, /\n/), ":"),
    body: method === "POST" ? draft.body : "",
    cookies: pairsOf(partsOf(draft.cookies, /[;\n]/), "="),
    proxy: draft.proxy.trim(),
    timeoutSeconds: numberOf(draft.timeoutSeconds),
    hasPermission: draft.hasPermission,
    browser,
    steps: browser ? draft.steps.map(stepOf) : [],
    login:
      browser && draft.logsIn
        ? { steps: draft.loginSteps.map(stepOf), loggedInSelector: draft.loggedInSelector }
        : undefined,
  });
}

export const takesValue = ({ op }: Pick<FilterDraft, "op">): boolean => op !== "empty" && op !== "notEmpty";

export function recipeOf(draft: Draft): Required<Recipe> {
  const filterOf = (filter: FilterDraft): Filter => ({
    field: nameOf(draft, filter.fieldId) ?? "",
    op: filter.op,
    ...(takesValue(filter) && { value: filter.value }),
  });
  return {
    source: sourceOf(draft),
    fields: draft.fields.map((field) => fieldOf(draft, field)),
    skipRows: draft.filters.map(filterOf),
  };
}

export function robotOf(draft: Draft): Required<RobotDefinition> {
  const { name, cron, paused, holdSuspectRuns, oldValuePrefix } = draft;
  const retention = filled({ days: numberOf(draft.retentionDays), runs: numberOf(draft.retentionRuns) });
  return {
    name,
    ...recipeOf(draft),
    oldValuePrefix,
    schedule: draft.scheduled && draft.type !== "push" ? { cron, timeZone: draft.timeZone.trim() } : null,
    paused,
    holdSuspectRuns,
    tags: [...new Set(partsOf(draft.tags, /,/))],
    retention: isBlank(retention) ? null : retention,
  };
}

/** What to send for an edit: only the parts that differ, so that a teammate's change to the others stays. */
export function changesOf(
  before: Draft,
  after: Draft,
): Partial<RobotDefinition> & { renames: [string, string][] } {
  const stored = new Map(Object.entries(robotOf(before)));
  const changed = Object.entries(robotOf(after)).filter(([part, value]) => !isSame(value, stored.get(part)));
  const renames = after.fields.flatMap(({ saved, name }): [string, string][] =>
    saved && saved.name !== name ? [[saved.name, name]] : [],
  );
  return { ...Object.fromEntries(changed), renames };
}
