import fc from "fast-check";
import { parse, serialize } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { expect, test } from "vitest";
import { parseHtml, selectRows } from "@/lib/extract/html";

const markup = (document) => serialize(document, { treeAdapter: adapter });

const TAGS =
  "a b P div table tr TD tbody caption colgroup select option li script style textarea title pre svg math foreignObject template noscript head body html br img form h1 xmp x-é".split(
    " ",
  );
const SPACES_AND_ATTRIBUTES =
  ` |\n|\r|\r\n|\t|\f| id| ID="x"| id='a&amp;b&copy=1'| k=v| k = "v"| __proto__="p"|<!DOCTYPE html>`.split(
    "|",
  );
const PIECES = [
  ..."< > </ /> / = \" ' & ; <!-- --> <! <? <![CDATA[ ]]> &amp; &amp &notit; &#x41; &#0; &#13; &#32; &nbsp; a Z 1 é İ 😀 \ud83d \u0001 <!doctype>".split(
    " ",
  ),
  ...SPACES_AND_ATTRIBUTES,
  ...TAGS.flatMap((tag) => [`<${tag}>`, `</${tag}>`, `<${tag}`, `<${tag} class="a b" hidden/>`]),
];

test("any tag soup gives the tree that parse5 alone builds", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }), (pieces) => {
      const text = pieces.join("");
      expect(markup(parseHtml(text))).toBe(markup(parse(text, { treeAdapter: adapter })));
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 5_000) },
  );
});

test("a NUL is handled as in a browser", () => {
  expect(markup(parseHtml('<p title="a\0">b\0c'))).toContain('<p title="a\uFFFD">bc</p>');
});

test("512 levels are read, and more are refused", () => {
  expect(selectRows(parseHtml("<div>".repeat(512)), "div")).toHaveLength(512);
  expect(() => parseHtml("<div>".repeat(1_000_000))).toThrow(/512 levels/);
});

test("a line end is one line end wherever it falls in a long page", () => {
  const [paragraph] = selectRows(parseHtml(`<p>${"\r\n".repeat(1_100_000)}`), "p");
  expect(paragraph.children[0].data).toHaveLength(1_100_000);
});
