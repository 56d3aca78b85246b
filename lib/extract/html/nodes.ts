// domhandler's nodes, made without its constructors. Those share one initialiser between all kinds of node, which V8
// cannot optimise: it took a third of the time to parse a page.
import { Element, Text, type ChildNode, type ParentNode } from "domhandler";

class PageText {
  readonly type = "text";
  parent = null;
  prev = null;
  next = null;
  constructor(public data: string) {}
}
Object.setPrototypeOf(PageText.prototype, Text.prototype);

class PageElement {
  readonly type: string;
  parent = null;
  prev = null;
  next = null;
  children = [];
  constructor(
    public name: string,
    public attribs: Record<string, string>,
    public namespace: string,
  ) {
    this.type = name === "script" || name === "style" ? name : "tag";
  }
}
Object.setPrototypeOf(PageElement.prototype, Element.prototype);

export const createText = (data: string): Text => new PageText(data) as unknown as Text;

export const createElement = (name: string, attribs: Record<string, string>, namespace: string): Element =>
  new PageElement(name, attribs, namespace) as unknown as Element;

export function appendChild(parent: ParentNode, child: ChildNode): void {
  const { children } = parent;
  child.parent = parent;
  // Most elements have one child, and a first `push` would make room for seventeen.
  if (children.length === 0) return void (parent.children = [child]);
  child.prev = children[children.length - 1];
  child.prev.next = child;
  children.push(child);
}
