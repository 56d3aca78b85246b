import type { Field } from "@/lib/schemas/field";
import type { RobotDefinition } from "@/lib/schemas/robot";
import type { SourceType, Step } from "@/lib/schemas/source";
import type { Draft, FieldDraft, StepDraft } from "./types";

export const DEFAULT_CRON = "0 * * * *";

let lastId = 0;
export const nextId = (): number => ++lastId;

export const localTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function fieldDraft(field: Field = { name: "", role: "value" }): FieldDraft {
  return {
    id: nextId(),
    name: field.name,
    selector: field.selector ?? "",
    attribute: field.attribute ?? "",
    type: field.type ?? "",
    role: field.role,
    detail: field.detail ?? false,
    pattern: field.pattern ?? "",
    remove: field.remove ?? "",
    locale: field.locale ?? "",
    timeZone: field.timeZone ?? "",
    dropParams: field.dropParams?.join(", ") ?? "",
    keepParams: field.keepParams?.join(", ") ?? "",
  };
}

export function stepDraft(step: Step = { action: "click", selector: "" }): StepDraft {
  const target = step.action === "goTo" ? step.url : (step.selector ?? "");
  return { id: nextId(), action: step.action, target, value: "value" in step ? step.value : "" };
}

const pairsText = (pairs: Record<string, string> = {}, joint: string): string =>
  Object.entries(pairs)
    .map((pair) => pair.join(joint))
    .join("\n");

export function draftOf(robot: RobotDefinition, { isSaved = false } = {}): Draft {
  const { source, schedule, retention } = robot;
  const { paging } = source;
  const fields = robot.fields.map((field) => ({ ...fieldDraft(field), saved: isSaved ? field : undefined }));
  const idOf = (name?: string): number | undefined => fields.find((field) => field.name === name)?.id;
  return {
    name: robot.name,
    type: source.type,
    urls: source.urls?.join("\n") ?? "",
    row: source.row ?? "",
    emptySelector: source.emptySelector ?? "",
    fields,
    filters: (robot.skipRows ?? []).map(({ field, op, value = "" }) => ({
      id: nextId(),
      fieldId: idOf(field),
      op,
      value,
    })),
    detailFieldId: idOf(source.detailLink),

    paging: paging?.type ?? (source.next ? "next" : "none"),
    next: source.next ?? "",
    pagingStart: paging && "start" in paging ? String(paging.start) : "",
    pagingStep: paging?.type === "offset" ? String(paging.step ?? "") : "",
    cursorPath: paging?.type === "cursor" ? paging.path : "",
    cursorParameter: paging?.type === "cursor" ? (paging.parameter ?? "") : "",
    moreSelector: paging?.type === "loadMore" ? paging.selector : "",
    maxPages: String(source.maxPages ?? ""),

    method: source.method ?? "GET",
    headers: pairsText(source.headers, ": "),
    body: source.body ?? "",
    cookies: pairsText(source.cookies, "="),
    proxy: source.proxy ?? "",
    encoding: source.encoding ?? "",
    delimiter: source.delimiter?.replace("\t", "\\t") ?? "",
    timeoutSeconds: String(source.timeoutSeconds ?? ""),
    hasPermission: source.hasPermission ?? false,

    browser: source.browser ?? false,
    steps: source.steps?.map((step) => stepDraft(step)) ?? [],
    logsIn: Boolean(source.login),
    loginSteps: source.login?.steps.map((step) => stepDraft(step)) ?? [],
    loggedInSelector: source.login?.loggedInSelector ?? "",

    scheduled: Boolean(schedule),
    cron: schedule?.cron ?? DEFAULT_CRON,
    timeZone: schedule?.timeZone ?? localTimeZone(),
    paused: robot.paused ?? false,
    holdSuspectRuns: robot.holdSuspectRuns ?? true,
    oldValuePrefix: robot.oldValuePrefix ?? "",
    tags: robot.tags?.join(", ") ?? "",
    retentionDays: String(retention?.days ?? ""),
    retentionRuns: String(retention?.runs ?? ""),
  };
}

/** A robot to fill in. It is scheduled, as watching is what robots are for. */
export function blankDraft(type: SourceType, url?: string): Draft {
  const draft = draftOf({ name: "", source: { type, urls: url ? [url] : [] }, fields: [] });
  return { ...draft, scheduled: true, fields: [fieldDraft()] };
}
