import { isText, type Document, type Element } from "domhandler";
import { Parser } from "parse5";
import { adapter, type Htmlparser2TreeAdapterMap } from "parse5-htmlparser2-tree-adapter";
import { LIMITS } from "@/lib/schemas/limits";
import { tooDeep, tooMany } from "../failures";
import { withUnixLineEnds } from "../line-ends";
import { appendChild, createElement, createText } from "./nodes";
import { BulkTokenizer } from "./tokenizer";

/** An element takes some hundred bytes, and three bytes of HTML can make one. */
export const MAX_ELEMENTS = 2_000_000;
const MAX_PARTS = 10_000_000;

// Objects made from this inherit no name, yet stay in V8's fast mode, unlike `Object.create(null)`.
const NO_ATTRIBUTES: object = Object.create(null);

let elementCount = 0;
let partCount = 0;

function countElement(): void {
  if (++elementCount > MAX_ELEMENTS) throw tooMany("The page", MAX_ELEMENTS, "elements");
}

function countParts(count: number): void {
  if ((partCount += count) > MAX_PARTS) throw tooMany("The page", MAX_PARTS, "attributes and pieces of text");
}

const treeAdapter: typeof adapter = {
  ...adapter,
  // The stock adapter makes two more dictionaries per element, for attribute namespaces that nothing reads.
  createElement(tagName, namespace, attributes) {
    countElement();
    countParts(attributes.length);
    const attribs: Record<string, string> = Object.create(NO_ATTRIBUTES);
    for (const { name, value, prefix } of attributes) attribs[prefix ? `${prefix}:${name}` : name] = value;
    return createElement(tagName, attribs, namespace);
  },
  appendChild,
  createCommentNode(data) {
    countElement();
    return adapter.createCommentNode(data);
  },
  insertText(parent, text) {
    countParts(1);
    const last = parent.children.at(-1);
    if (last && isText(last)) last.data += text;
    else appendChild(parent, createText(text));
  },
  adoptAttributes(element, attributes) {
    for (const { name, value } of attributes) element.attribs[name] ??= value;
  },
};

class PageParser extends Parser<Htmlparser2TreeAdapterMap> {
  override onItemPush(node: Element, tagId: number, isTop: boolean): void {
    // `html` and `body` are always there, and do not count.
    if (this.openElements.stackTop > LIMITS.nesting + 1) throw tooDeep("The page");
    super.onItemPush(node, tagId, isTop);
  }
}

/** The tree that a browser builds from `text`. */
export function parseHtml(text: string): Document {
  elementCount = partCount = 0;
  const parser = new PageParser({ treeAdapter });
  if (!text.includes("\0")) {
    parser.tokenizer = new BulkTokenizer(parser.options, parser);
    parser.tokenizer.preprocessor.bufferWaterline = Infinity;
  }
  parser.tokenizer.write(withUnixLineEnds(text), true);
  return parser.document;
}
