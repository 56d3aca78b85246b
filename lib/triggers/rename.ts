import { oldFieldName, type Layout } from "@/lib/schemas/robot";
import type { Rules } from "@/lib/schemas/trigger";
import { renameInTemplate } from "./template";

/** Follows renamed fields and a new old value prefix. Targets stay, so receivers see no difference. */
export function renameInRules<Renamed extends Pick<Rules, "when" | "mapping">>(
  rules: Renamed,
  before: Layout,
  after: Layout,
  renames: ReadonlyMap<string, string>,
): Renamed {
  const names = new Map<string, string>();
  for (const { name, role } of before.fields) {
    const newName = renames.get(name) ?? name;
    names.set(name, newName);
    if (role === "value") names.set(oldFieldName(before, name), oldFieldName(after, newName));
  }
  for (const [name, newName] of names) if (name === newName) names.delete(name);
  return {
    ...rules,
    when: rules.when.map((condition) => ({
      ...condition,
      field: names.get(condition.field) ?? condition.field,
    })),
    mapping: rules.mapping.map((entry) => ({
      ...entry,
      ...(entry.from !== undefined && { from: names.get(entry.from) ?? entry.from }),
      ...(entry.template !== undefined && { template: renameInTemplate(entry.template, names) }),
    })),
  };
}
