import { parseHtml, readableText } from "@/lib/extract/html";
import type { Page } from "./reader";

const WORDS =
  /checking (your browser|if the site connection is secure)|verify(ing)? (that )?you('re| are) (a )?(human|not a (ro)?bot)|(are you|you('re| are) not) a (ro)?bot\b|enable (javascript|js) and (cookies|disable any ad)|unusual traffic from|pardon our interruption|(complete|solve) the (captcha|security check)|you have been blocked|incapsula incident|enter the characters you see/i;
const TITLES =
  /just a moment|one moment, please|attention required|access denied|access to this page has been denied|too many requests|security check|robot check|ddos-guard|captcha/i;
const WHOLE_TITLE = new RegExp(`^(${TITLES.source})[\\s.!…]*(\\| cloudflare)?$`, "i");
const LARGEST_BYTES = 512 * 1024;
const LONGEST_TEXT = 1000;

export interface Challenge {
  quote: string;
  /** Words in the body alone could be those of a real row. */
  isCertain: boolean;
}

/** The words sought are ASCII, so the page's declared encoding does not matter. */
function smallMarkup({ body }: Page): string {
  if (body.length > LARGEST_BYTES) return "";
  const text = typeof body === "string" ? body : Buffer.from(body).toString();
  return /^\s*</.test(text) ? text : "";
}

export function titleOf(page: Page): string {
  return /<title[^<>]{0,200}>([^<]{0,300})/i.exec(smallMarkup(page))?.[1].trim() ?? "";
}

/** Recognises the short page that a site shows to robots in place of its content. */
export function challengeOn(page: Page): Challenge | undefined {
  if (page.headers["cf-mitigated"] === "challenge" || page.headers["x-amzn-waf-action"])
    return { quote: titleOf(page), isCertain: true };
  const markup = smallMarkup(page);
  const title = titleOf(page);
  if (!WHOLE_TITLE.test(title) && !WORDS.test(markup)) return undefined;
  const text = readableText(parseHtml(markup));
  if (text.length > LONGEST_TEXT) return undefined;
  const words = WORDS.exec(text)?.[0];
  if (WHOLE_TITLE.test(title) || WORDS.exec(title)?.index === 0)
    return { quote: words ?? title, isCertain: true };
  return words ? { quote: words, isCertain: false } : undefined;
}
