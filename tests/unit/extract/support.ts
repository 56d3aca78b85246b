import { extractPage } from "@/lib/extract";
import { robotSchema } from "@/lib/schemas/robot";

export const PAGE_URL = "https://shop.example/desks/list";

/** A valid recipe. A field can be given as its name alone. */
export function recipeOf(source, fields, rest = {}) {
  return robotSchema.parse({
    name: "Test",
    source: { ...(source.type !== "push" && { urls: [PAGE_URL] }), ...source },
    fields: fields.map((field) => (typeof field === "string" ? { name: field } : field)),
    ...rest,
  });
}

export function extract(source, fields, body, page = {}) {
  return extractPage(recipeOf(source, fields), { url: PAGE_URL, body, ...page });
}

/** Reads each text as one row of a page, through a field with the given settings. */
export function readTexts(texts, field, lang = "") {
  const body = `<html lang="${lang}"><ul>${texts.map((text) => `<li>${text}</li>`).join("")}`;
  const { rows, warnings } = extract(
    { type: "html", row: "li" },
    [{ name: "value", ...field }, { name: "raw" }],
    body,
  );
  return { values: rows.map(([value]) => value), warnings };
}
