import { decodeHTML, decodeHTMLAttribute } from "entities";
import { html, Token, Tokenizer, TokenizerMode } from "parse5";

const { TokenType } = Token;
const [SLASH, LESS_THAN, EQUALS, GREATER_THAN, QUOTE, APOSTROPHE] = Array.from(`/<=>"'`, (sign) =>
  sign.charCodeAt(0),
);
const UNUSUAL = -1;

function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 12 || code === 13;
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

function skipSpace(text: string, start: number): number {
  let at = start;
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}

function endOfName(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32 || code > 126 || code === SLASH || code === EQUALS || code === GREATER_THAN) break;
  }
  return at;
}

interface Name {
  name: string;
  tagID: html.TAG_ID;
}

/** A page repeats a few names, and one that V8 has seen as a property name is quick to store and compare. */
const recentNames = Array.from({ length: 1024 }, (): Name => ({ name: "", tagID: html.TAG_ID.UNKNOWN }));

function nameAt(text: string, start: number, end: number): Name {
  const length = end - start;
  const slot = (text.charCodeAt(start) * 131 + text.charCodeAt(end - 1) * 17 + length) % recentNames.length;
  const recent = recentNames[slot];
  let same = 0;
  if (recent.name.length === length)
    while (same < length && recent.name.charCodeAt(same) === text.charCodeAt(start + same)) same++;
  if (same === length) return recent;
  const [name] = Object.keys({ [text.slice(start, end).toLowerCase()]: true });
  return (recentNames[slot] = { name, tagID: html.getTagID(name) });
}

function endOfText(text: string, start: number): number {
  const end = text.indexOf("<", start);
  return end < 0 ? text.length : end;
}

/** Adds the attribute at `start` to `attributes`, and gives the position after it. */
function readAttribute(text: string, start: number, attributes: Token.Attribute[]): number {
  let at = endOfName(text, start);
  // The search for a repeated name is quadratic, so a crowded tag is left to parse5.
  if (at === start || attributes.length > 32) return UNUSUAL;
  const { name } = nameAt(text, start, at);
  let value = "";
  if (text.charCodeAt(at) === EQUALS) {
    const mark = text.charCodeAt(at + 1);
    if (mark !== QUOTE && mark !== APOSTROPHE) return UNUSUAL;
    const end = text.indexOf(mark === QUOTE ? '"' : "'", at + 2);
    if (end < 0) return UNUSUAL;
    value = text.slice(at + 2, end);
    if (value.includes("&")) value = decodeHTMLAttribute(value);
    at = end + 1;
  }
  for (const attribute of attributes) if (attribute.name === name) return at;
  attributes.push({ name, value });
  return at;
}

/**
 * parse5 reads one character at a time, which is most of the cost of a page. This takes ordinary text and
 * tags in one step each and leaves everything else to parse5. The input must hold no NUL and no carriage
 * return. A property test keeps the resulting trees equal to parse5's own.
 */
export class BulkTokenizer extends Tokenizer {
  protected override _stateData(codePoint: number): void {
    if (codePoint < 0) return super._stateData(codePoint);
    const text = this.preprocessor.html;
    let at = this.startRun(codePoint);
    while (at < text.length && this.state === TokenizerMode.DATA) {
      if (text.charCodeAt(at) !== LESS_THAN) {
        const run = text.slice(at, endOfText(text, at));
        at += run.length;
        this.emitText(run.includes("&") ? decodeHTML(run) : run);
        continue;
      }
      const end = this.readTag(text, at);
      if (end === UNUSUAL) {
        this.preprocessor.pos = at;
        return super._stateData(LESS_THAN);
      }
      at = end;
    }
    this.preprocessor.pos = at - 1;
  }

  protected override _stateScriptData(codePoint: number): void {
    if (codePoint < 0 || codePoint === LESS_THAN) super._stateScriptData(codePoint);
    else this.readRawText(codePoint);
  }

  protected override _stateRawtext(codePoint: number): void {
    if (codePoint < 0 || codePoint === LESS_THAN) super._stateRawtext(codePoint);
    else this.readRawText(codePoint);
  }

  /** Hands over the text that parse5 has gathered, and gives the position of `codePoint`. */
  private startRun(codePoint: number): number {
    this._emitCurrentCharacterToken(null);
    return this.preprocessor.pos - (codePoint > 0xffff ? 1 : 0);
  }

  private readRawText(codePoint: number): void {
    const start = this.startRun(codePoint);
    const end = endOfText(this.preprocessor.html, start);
    this.emitText(this.preprocessor.html.slice(start, end));
    this.preprocessor.pos = end - 1;
  }

  /** Leading white space goes apart, because the tree builder treats it differently before `<body>` and in tables. */
  private emitText(run: string): void {
    const start = skipSpace(run, 0);
    if (start > 0)
      this.handler.onWhitespaceCharacter({
        type: TokenType.WHITESPACE_CHARACTER,
        chars: run.slice(0, start),
        location: null,
      });
    if (start < run.length)
      this.handler.onCharacter({ type: TokenType.CHARACTER, chars: run.slice(start), location: null });
  }

  /** Emits the tag at `start`, and gives the position after it. */
  private readTag(text: string, start: number): number {
    const closing = text.charCodeAt(start + 1) === SLASH;
    const nameStart = start + (closing ? 2 : 1);
    if (!isLetter(text.charCodeAt(nameStart))) return UNUSUAL;
    const nameEnd = endOfName(text, nameStart);
    const attrs: Token.Attribute[] = [];
    let at = nameEnd;
    while (isSpace(text.charCodeAt(at))) {
      at = skipSpace(text, at);
      if (text.charCodeAt(at) === GREATER_THAN || text.charCodeAt(at) === SLASH) break;
      at = readAttribute(text, at, attrs);
      if (at === UNUSUAL) return UNUSUAL;
    }
    const selfClosing = text.charCodeAt(at) === SLASH;
    if (selfClosing) at++;
    if (text.charCodeAt(at) !== GREATER_THAN) return UNUSUAL;

    const { name: tagName, tagID } = nameAt(text, nameStart, nameEnd);
    const type = closing ? TokenType.END_TAG : TokenType.START_TAG;
    const token: Token.TagToken = {
      type,
      tagName,
      tagID,
      selfClosing,
      ackSelfClosing: false,
      attrs,
      location: null,
    };
    if (closing) this.handler.onEndTag(token);
    else {
      this.lastStartTagName = tagName;
      this.handler.onStartTag(token);
    }
    return at + 1;
  }
}
