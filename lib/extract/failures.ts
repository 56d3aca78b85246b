import { Failure } from "@/lib/schemas/failure";
import { LIMITS } from "@/lib/schemas/limits";

/** For one selector on a whole page, or on a batch of its rows. */
export const SELECTOR_MS = 10_000;

/** Text from a source, short enough for a message. */
export function quote(text: string): string {
  const line = text
    .slice(0, 200)
    .trim()
    .replace(/[\s\0]+/g, " ");
  return `"${(line.length > 60 ? `${line.slice(0, 60)}…` : line).toWellFormed()}"`;
}

export function quoteAll(texts: string[]): string {
  return texts.slice(0, 12).map(quote).join(", ") + (texts.length > 12 ? ", …" : "");
}

export function unreadable(message: string): Failure {
  return new Failure("unreadable", message);
}

export function tooDeep(what: string): Failure {
  return new Failure("limit_passed", `${what} is nested deeper than the limit of ${LIMITS.nesting} levels.`);
}

/** For a limit that keeps a small source from taking much memory. */
export function tooMany(what: string, limit: number, things: string): Failure {
  return new Failure(
    "limit_passed",
    `${what} has more than the limit of ${limit.toLocaleString("en")} ${things}. Read the source in smaller pages.`,
  );
}

export function checkRowCount(count: number): void {
  if (count <= LIMITS.rows) return;
  throw new Failure(
    "limit_passed",
    `There are more rows than the limit of ${LIMITS.rows.toLocaleString("en")} a run. Watch a smaller part of the source.`,
  );
}

/** Sites answer with a login, error or challenge page under status 200. */
export function refuseWebPage(text: string, expected: string): void {
  const start = text.slice(0, 4096);
  const markup = start.replace(/<\?xml[^>]*>|<!--[^]*?-->/g, "");
  if (
    !/^\s*<(!doctype html|(html|head|body|meta|title|script|style|link|div|p|h1|br|table|center)[\s/>])/i.test(
      markup,
    )
  )
    return;
  const title = /<title[^>]*>([^<]+)/i.exec(start)?.[1];
  throw unreadable(
    `The address gave a web page${title ? ` titled ${quote(title)}` : ""}, not ${expected}. The site may be asking for a login or blocking robots; otherwise check the address and the source's type.`,
  );
}
