import { freeName } from "@/lib/detect/fields/naming";
import { fieldsOfColumns, type NamedColumn } from "@/lib/detect/sources/columns";
import type { Field } from "@/lib/schemas/field";
import type { Recipe } from "@/lib/schemas/robot";
import { hasKey, namesOf, refuse } from "./page";

const NAMES_A_ROW = /(^|[\W_])(id|uuid|sku|key|slug|url|link)$/i;

/** The field for a clicked column of a table, or property of JSON items. */
export function columnField(recipe: Recipe, column: NamedColumn): Field {
  const { name, selector, values } = column;
  const twin = recipe.fields.find(
    (field) => !field.attribute && (field.selector ? field.selector === selector : field.name === name),
  );
  if (twin) refuse(`That is the field “${twin.name}” already.`);
  const [suggested] = fieldsOfColumns([column], recipe.source.type === "table").fields;
  const isNested = values.some((value) => typeof value === "object" && value !== null);
  const isKey =
    !hasKey(recipe) &&
    NAMES_A_ROW.test(name) &&
    !values.includes(null) &&
    new Set(values).size === values.length;
  const role = isNested ? "carried" : isKey ? "key" : (suggested?.role ?? "value");
  return { ...suggested, name: freeName(suggested?.name ?? name, namesOf(recipe)), selector, role };
}
