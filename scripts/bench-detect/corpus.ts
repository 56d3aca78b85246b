import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { decodePage } from "@/lib/extract";
import type { Recipe } from "@/lib/schemas/robot";

const truthSchema = z.array(
  z.object({
    file: z.string(),
    url: z.string().default("https://corpus.example/list/"),
    encoding: z.string().default("utf-8"),
    row: z.string(),
    fields: z.array(
      z.object({ name: z.string(), selector: z.string().optional(), attribute: z.string().optional() }),
    ),
  }),
);

export interface CorpusPage {
  file: string;
  url: string;
  body: string;
  /** Reads the main list. Its first field is the records' title. */
  recipe: Recipe;
}

/** The labelled pages of a folder, or of its `pages` folder. */
export function loadCorpus(given: string): CorpusPage[] {
  const folder = existsSync(join(given, "truth.json")) ? given : join(given, "pages");
  const truth = truthSchema.parse(JSON.parse(readFileSync(join(folder, "truth.json"), "utf8")));
  return truth.map(({ file, url, encoding, row, fields }) => ({
    file,
    url,
    body: decodePage({ body: readFileSync(join(folder, file)) }, encoding),
    recipe: {
      source: { type: "html", urls: [url], row },
      fields: fields.map((field) => ({
        ...field,
        role: "value",
        ...(field.attribute === "href" && { type: "url" }),
      })),
    },
  }));
}
