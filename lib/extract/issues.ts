import type { Issue } from "@/lib/schemas/failure";
import type { Field } from "@/lib/schemas/field";
import type { Recipe } from "@/lib/schemas/robot";
import type { SourceType } from "@/lib/schemas/source";
import { isKnownEncoding } from "./decode";
import { parseHtml } from "./html";
import { compileFinder, isXPath } from "./html/select";
import { compileJsonPath } from "./json-path";
import { indexOfName, PAGE_ADDRESS, wantedName } from "./names";
import { FEED_FIELDS } from "./sources/feed";
import { readsJsonLd } from "./sources/json-ld";

/** Says what is wrong with a selector, if anything. */
type Check = (selector: string) => string | undefined;

const XPATH_FUNCTIONS = new Set(
  (
    "last position count id local-name namespace-uri name string concat starts-with contains substring-before " +
    "substring-after substring string-length normalize-space translate boolean not true false number sum floor " +
    "ceiling round text node comment processing-instruction and or div mod"
  ).split(" "),
);

function problemIn(language: string, attempt: () => unknown): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return `This is not ${language}. ${(error as Error).message.split("\n")[0].replace(/\.$/, "")}.`;
  }
}

/** The XPath engine finds unknown functions, variables and prefixes only once a page leads it to them. */
function checkXPathNames(expression: string): void {
  const code = expression.replace(/"[^"]*"|'[^']*'/g, "''");
  const unknown = [...code.matchAll(/([a-z][\w-]*)\s*\(/gi)].find(([, name]) => !XPATH_FUNCTIONS.has(name));
  if (unknown) throw new Error(`XPath 1.0 has no function ${unknown[1]}()`);
  if (/\$|\w:[a-z*]/i.test(code)) throw new Error("Variables and namespace prefixes are not available");
}

const checkHtml: Check = (selector) => {
  if (/::(text|attr)\b/.test(selector))
    return "Leave out ::text and ::attr(). A field reads the text, or the attribute named in its `attribute`.";
  return problemIn(isXPath(selector) ? "a valid XPath" : "a valid CSS selector", () => {
    if (isXPath(selector)) checkXPathNames(selector);
    compileFinder(selector)(parseHtml(""), 1);
  });
};

const checkJson: Check = (path) => problemIn("a valid JSONPath", () => compileJsonPath(path));

const checkFeedField: Check = (name) =>
  indexOfName(FEED_FIELDS, name) < 0
    ? `A feed has these fields: ${FEED_FIELDS.join(", ")}. Enter one as the selector.`
    : undefined;

const noPages: Check = () => "A CSV file has no next link. Use page numbers or offsets.";

const CHECKS: Record<SourceType, Partial<Record<"row" | "emptySelector" | "next" | "field", Check>>> = {
  html: { row: checkHtml, emptySelector: checkHtml, next: checkHtml, field: checkHtml },
  table: { row: checkHtml, emptySelector: checkHtml, next: checkHtml },
  json: { row: checkJson, emptySelector: checkJson, next: checkJson, field: checkJson },
  jsonld: { emptySelector: checkHtml, next: checkHtml, field: checkJson },
  feed: { field: checkFeedField },
  csv: { next: noPages },
  push: {},
};

function fieldProblem(type: SourceType, field: Field): string | undefined {
  const { selector, detail } = field;
  if (selector === PAGE_ADDRESS) return type === "push" ? "Pushed rows have no page address." : undefined;
  const readsHtml = detail && type !== "json" && !(type === "jsonld" && readsJsonLd(selector));
  if (type === "feed" && !detail) return checkFeedField(wantedName(field));
  return selector ? (readsHtml ? checkHtml : CHECKS[type].field)?.(selector) : undefined;
}

/** What the schema cannot see: selectors, paths, feed fields and encodings that are not valid. */
export function recipeIssues({ source, fields }: Recipe): Issue[] {
  const { type, paging, encoding, delimiter } = source;
  const problems: [path: string, message: string | undefined | false][] = [
    ...(["row", "emptySelector", "next"] as const).map((key): [string, string | undefined] => [
      `source.${key}`,
      source[key] && CHECKS[type][key]?.(source[key]),
    ]),
    ["source.paging.path", paging?.type === "cursor" && checkJson(paging.path)],
    [
      "source.encoding",
      encoding &&
        !isKnownEncoding(encoding) &&
        "Unknown encoding. Use a name like utf-8, windows-1252 or shift_jis.",
    ],
    [
      "source.delimiter",
      delimiter &&
        /["\r\n\uFEFF]/.test(delimiter) &&
        "A quotation mark or line break cannot be the separator.",
    ],
    ...fields.map((field, index): [string, string | undefined] => [
      `fields.${index}.selector`,
      fieldProblem(type, field),
    ]),
  ];
  return problems.flatMap(([path, message]) => (message ? [{ path, message }] : []));
}
