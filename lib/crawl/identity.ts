import { isEmpty, normalizeText } from "@/lib/diff/values";
import type { Field } from "@/lib/schemas/field";
import type { Recipe } from "@/lib/schemas/robot";
import type { Cells } from "@/lib/schemas/rows";

/** Gives equal text for rows that are equal in some columns. */
export type Identify = (cells: Cells) => string;

export function columnsWhere({ fields }: Recipe, test: (field: Field) => boolean | undefined): number[] {
  return fields.flatMap((field, column) => (test(field) ? [column] : []));
}

export function identifyBy(columns: number[]): Identify {
  return (cells) =>
    JSON.stringify(
      columns.map((column) => {
        const value = cells[column];
        if (isEmpty(value)) return null;
        return typeof value === "string" ? normalizeText(value) : value;
      }),
    );
}

/** Rows are identical when the list shows the same in all that is compared, and links to the same details. */
export function identifyListed(recipe: Recipe): Identify {
  const { detailLink } = recipe.source;
  return identifyBy(
    columnsWhere(recipe, ({ name, role, detail }) => name === detailLink || (role !== "carried" && !detail)),
  );
}

/** By the key fields that the list shows, when there are any. */
export function identifyByKey(recipe: Recipe): Identify | undefined {
  const keys = columnsWhere(recipe, ({ role }) => role === "key");
  const isListed = keys.length > 0 && keys.every((column) => !recipe.fields[column].detail);
  return isListed ? identifyBy(keys) : undefined;
}
