import { CHANGE_FIELD } from "@/lib/schemas/rows";

const LIQUID_WORDS = /^(true|false|nil|null|empty|blank|and|or|not|contains|forloop)$/;

/** How a template names a field. */
export function templateName(name: string): string {
  const isPlain = /^[A-Za-z_]([\w-]*\w)?$/.test(name) && !LIQUID_WORDS.test(name);
  return isPlain || name === CHANGE_FIELD ? name : `[${JSON.stringify(name)}]`;
}

export const targetPath = (to: string): string[] =>
  to.split(/(?<!\\)\./).map((name) => name.replaceAll("\\.", "."));

/** The target that gives one property with exactly this name. */
export const flatTarget = (name: string): string => name.replaceAll(".", "\\.");
