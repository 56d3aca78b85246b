import type { Field, FieldRole, FieldType } from "@/lib/schemas/field";
import type { Operand, ValueOp } from "@/lib/schemas/filter";
import type { Paging, SourceType, Step } from "@/lib/schemas/source";

export interface FieldDraft {
  id: number;
  /** The field as it is stored, which tells a rename from a new field. */
  saved?: Field;
  name: string;
  selector: string;
  attribute: string;
  type: FieldType | "";
  role: FieldRole;
  detail: boolean;
  pattern: string;
  remove: string;
  locale: string;
  timeZone: string;
  dropParams: string;
  keepParams: string;
}

export interface StepDraft {
  id: number;
  action: Step["action"];
  /** A selector, or the address to go to. */
  target: string;
  value: string;
}

export interface FilterDraft {
  id: number;
  fieldId?: number;
  op: ValueOp;
  value: Operand;
}

export type PagingKind = "none" | "next" | Paging["type"];

/** A robot as it is being typed: mostly text, valid or not. Fields are referred to by id, so renames are followed. */
export interface Draft {
  name: string;
  type: SourceType;
  urls: string;
  row: string;
  emptySelector: string;
  fields: FieldDraft[];
  filters: FilterDraft[];
  detailFieldId?: number;

  paging: PagingKind;
  next: string;
  pagingStart: string;
  pagingStep: string;
  cursorPath: string;
  cursorParameter: string;
  moreSelector: string;
  maxPages: string;

  method: "GET" | "POST";
  headers: string;
  body: string;
  cookies: string;
  proxy: string;
  encoding: string;
  delimiter: string;
  timeoutSeconds: string;
  hasPermission: boolean;

  browser: boolean;
  steps: StepDraft[];
  logsIn: boolean;
  loginSteps: StepDraft[];
  loggedInSelector: string;

  scheduled: boolean;
  cron: string;
  timeZone: string;
  paused: boolean;
  holdSuspectRuns: boolean;
  oldValuePrefix: string;
  tags: string;
  retentionDays: string;
  retentionRuns: string;
}

/** The names of a draft's options that hold this kind of value. */
export type OptionOf<Kind> = {
  [Name in keyof Draft]-?: [Draft[Name], Kind] extends [Kind, Draft[Name]] ? Name : never;
}[keyof Draft];
