import { timeZoneSchema } from "@/lib/schemas/common";

/** A browser that cannot tell its zone reports one that does not exist. */
export const browserTimeZone = (): string =>
  timeZoneSchema.catch("UTC").parse(Intl.DateTimeFormat().resolvedOptions().timeZone);

/** The platform's list leaves out UTC and aliases, and a team may use either. */
export const timeZonesWith = (current: string): string[] =>
  [...new Set(["UTC", current, ...Intl.supportedValuesOf("timeZone")])].toSorted();
