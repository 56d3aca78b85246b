import { isTag, type Document } from "domhandler";
import { localeSchema } from "@/lib/schemas/common";
import { selectInRow } from "./select";

/** What the page's relative links are resolved against. `url` is its address after redirects. */
export function baseUrlOf(document: Document, url: string): string {
  const base = URL.parse(selectInRow(document, "base[href]")?.attribs.href ?? "", url);
  return base?.protocol.startsWith("http") ? base.href : url;
}

/** The language that the page declares, if it is one that numbers and dates can be read in. */
export function languageOf(document: Document): string | undefined {
  const root = document.children.find(isTag)?.attribs;
  const declared =
    root?.lang ||
    root?.["xml:lang"] ||
    selectInRow(document, "head > meta[http-equiv=content-language i]")?.attribs.content;
  return declared ? localeSchema.safeParse(declared.trim().replaceAll("_", "-")).data : undefined;
}
