import { Liquid, Tokenizer, type Variable } from "liquidjs";
import { LIMITS } from "@/lib/schemas/limits";
import { CHANGE_FIELD, type ExportedRow } from "@/lib/schemas/rows";
import { templateName } from "./names";

const liquid = new Liquid({
  templates: {},
  ownPropertyOnly: true,
  strictFilters: true,
  timezoneOffset: 0,
  locale: "en",
  renderLimit: LIMITS.patternMs,
  memoryLimit: 10 * LIMITS.valueBytes,
});
for (const fileTag of ["include", "render", "layout", "block"]) delete liquid.tags[fileTag];

/** Liquid has no names that start with @, but `{{ @change }}` is what people write. */
function toLiquid(template: string): string {
  return template.replace(/\{[{%][^]*?[%}]\}/g, (tag) =>
    tag.replace(/"[^"]*"|'[^']*'|@change\b/g, (word) => (word === CHANGE_FIELD ? `["${word}"]` : word)),
  );
}

const variablesIn = (source: string): Variable[] =>
  Object.values(liquid.parseAndAnalyzeSync(source, undefined, { partials: false }).globals).flat();

/** The fields that a template reads. Throws when it cannot be parsed. */
export const templateFields = (template: string): string[] =>
  variablesIn(toLiquid(template)).map(({ segments }) => String(segments[0]));

export function renameInTemplate(template: string, names: ReadonlyMap<string, string>): string {
  const source = toLiquid(template);
  const sourceLines = source.split("\n");
  const renamed = new Map<number, string>();
  for (const { segments, location } of variablesIn(source)) {
    const name = names.get(String(segments[0]));
    const lineStart = sourceLines.slice(0, location.row - 1).reduce((sum, line) => sum + line.length + 1, 0);
    if (name !== undefined) renamed.set(lineStart + location.col - 1, name);
  }
  if (renamed.size === 0) return template;
  return [...renamed]
    .sort(([a], [b]) => b - a)
    .reduce(
      (text, [start, name]) => text.slice(0, start) + templateName(name) + text.slice(nameEnd(source, start)),
      source,
    );
}

/** Where the first name of the path at `start` ends: after `price` in `price.size`, or after `["unit price"]`. */
function nameEnd(source: string, start: number): number {
  const tokenizer = new Tokenizer(source, undefined, undefined, [start, source.length]);
  if (source[start] !== "[") return tokenizer.readIdentifier().end;
  tokenizer.advance();
  return source.indexOf("]", tokenizer.readQuoted()?.end) + 1;
}

export function compileTemplate(template: string): (row: ExportedRow) => string {
  const parsed = liquid.parse(toLiquid(template));
  return (row) => {
    const text: string = liquid.renderSync(parsed, row);
    if (text.length > LIMITS.valueBytes) throw new Error("its text passes the limit of 1 MB");
    return text;
  };
}
