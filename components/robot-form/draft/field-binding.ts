import { useEditor } from "./context";
import { withChange } from "./lists";
import type { FieldDraft } from "./types";

export interface FieldBinding {
  <Name extends keyof FieldDraft>(
    name: Name,
  ): { path: string; value: FieldDraft[Name]; onChange: (value: FieldDraft[Name]) => void };
}

/** Gives the props that tie a control to one option of one field. */
export function useFieldBinding(field: FieldDraft, index: number): FieldBinding {
  const { change } = useEditor();
  return (name) => ({
    path: `fields.${index}.${name}`,
    value: field[name],
    onChange(value) {
      // A list cannot be compared.
      const role = name === "type" && value === "list" ? "carried" : field.role;
      change(({ fields }) => ({ fields: withChange(fields, field.id, { role, [name]: value }) }));
    },
  });
}
