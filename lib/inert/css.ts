import {
  isTokenAtKeyword,
  isTokenBadURL,
  isTokenCDO,
  isTokenCloseParen,
  isTokenFunction,
  isTokenOpenParen,
  isTokenString,
  isTokenURL,
  tokenize,
} from "@csstools/css-tokenizer";
import { inertAddress, type AssetKind, type Assets } from "./assets";

/** In these, a plain string is an address. */
const TAKES_ADDRESSES = /^(url|src|image|(-webkit-)?image-set)$/i;

const quoted = (text: string): string =>
  `"${text.replace(/["<\\\n\r\f]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;

/** The style sheet with every address in it replaced. Nothing in it can be read as a tag. */
export function inertCss(css: string, assets: Assets): string {
  const functions: string[] = [];
  let rule = "";
  const replaced = (address: string): string => {
    const kind: AssetKind = rule === "import" ? "style" : "media";
    // A namespace only looks like an address: nothing is loaded from it.
    return quoted(rule === "namespace" ? address : (inertAddress(address, kind, assets) ?? "data:,"));
  };
  const parts = tokenize({ css }).map((token) => {
    const [, text] = token;
    if (isTokenAtKeyword(token)) rule = token[4].value.toLowerCase();
    else if (isTokenFunction(token)) functions.push(token[4].value);
    else if (isTokenOpenParen(token)) functions.push("");
    else if (isTokenCloseParen(token)) functions.pop();
    else if (isTokenBadURL(token)) return "none";
    else if (isTokenCDO(token)) return " ";
    else if (isTokenURL(token)) return `url(${replaced(token[4].value)})`;
    else if (isTokenString(token)) {
      const isAddress = functions.length > 0 ? TAKES_ADDRESSES.test(functions.at(-1)!) : rule === "import";
      if (isAddress) return replaced(token[4].value);
    } else if (/^[;{}]$/.test(text)) rule = "";
    return text;
  });
  return parts.join("").replace(/<(?=[a-z/!?])/gi, "< ");
}
