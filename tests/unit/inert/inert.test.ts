import { textContent } from "domutils";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseHtml, readableText, selectRows } from "@/lib/extract/html";
import { mediaType } from "@/lib/inert/assets";
import { inertCss } from "@/lib/inert/css";
import { inertHtml, numberedElements } from "@/lib/inert/html";
import { deskShop, desks, livelyPage } from "../../support/picker-pages";

const PAGE = "https://shop.example/a/list";
const proxied = (url, kind) => `/proxy/${kind}${new URL(url).pathname}`;
const inert = (html) => parseHtml(inertHtml(html, PAGE, proxied));
const attribute = (html, selector, name) => selectRows(inert(html), selector)[0].attribs[name];

/** What could still run or load, in the tree that a browser builds from the inert text. */
function liveParts(document) {
  return numberedElements(document).flatMap(({ name, attribs }) => [
    ...(/^(script|base|meta|embed|template|noscript|set|frame)$/.test(name) ? [name] : []),
    ...Object.entries(attribs)
      .filter(
        ([key, value]) =>
          /^(on|src|data$|action$|ping$|target$)|href$/.test(key) && !/^(#|\/proxy\/)/.test(value),
      )
      .map(([key]) => `${name}[${key}]`),
  ]);
}

describe("a page", () => {
  test("loses all that runs, leaves or loads by itself", () => {
    const html = inertHtml(livelyPage("https://shop.example"), PAGE, proxied);
    expect(liveParts(parseHtml(html))).toEqual([]);
    expect(html).not.toMatch(/never|'ran'|"ran"/);
    expect(html).toContain("Lively page");
  });

  test("stays inert however its tags are jumbled", () => {
    const tags =
      "svg math style title textarea table td select option form noscript xmp iframe mtext mglyph foreignObject desc template noembed plaintext p a".split(
        " ",
      );
    const piece = fc.oneof(
      fc.constantFrom(...tags).map((tag) => `<${tag}>`),
      fc.constantFrom(...tags).map((tag) => `</${tag}>`),
      fc.constantFrom(...tags).map((tag) => `<p title="</${tag}><img src=x onerror=y>">`),
      fc.constantFrom(...tags).map((tag) => `&lt;/${tag}&gt;&lt;img src=x onerror=y&gt;`),
      fc.constantFrom("<!--", "-->", "<![CDATA[", "]]>", "<img src=x onerror=y>", "<script>y</script>"),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (pieces) => {
        expect(liveParts(inert(pieces.join("")))).toEqual([]);
      }),
      { seed: 4, numRuns: 2000 },
    );
  });

  test("numbers each element as the original tree does, whatever the page claims", () => {
    const html = deskShop(desks(3), '<script>x</script><p data-rowcall-node="0" data-rowcall-row>End</p>');
    const original = numberedElements(parseHtml(html));
    const shown = selectRows(inert(html), "body [data-rowcall-node]");
    expect(shown.length).toBeGreaterThan(20);
    for (const element of shown) {
      const twin = original[Number(element.attribs["data-rowcall-node"])];
      expect([element.name, readableText(element)]).toEqual([twin.name, readableText(twin)]);
      expect(element.attribs).not.toHaveProperty("data-rowcall-row");
    }
  });

  test.each([
    ['<base href="/b/"><img src="1.png">', "img", "src", "/proxy/media/b/1.png"],
    ['<img src="data:image/gif;base64,AA" data-src="/lazy.png">', "img", "src", "/proxy/media/lazy.png"],
    ['<img srcset="/s.png 1x, /l.png 2x">', "img", "src", "/proxy/media/s.png"],
    ['<picture><source srcset="/w.webp"><img></picture>', "img", "src", "/proxy/media/w.webp"],
    ['<img src="file:///x.png">', "img", "src", undefined],
    ['<link rel="preload" as="style" href="x.css">', "link", "href", "/proxy/style/a/x.css"],
    ['<link rel="stylesheet" media="print" onload="x" href="x.css">', "link", "media", "all"],
    ['<link rel="stylesheet" media="print" href="x.css">', "link", "media", "print"],
    ['<svg><use xlink:href="/i.svg#cart"/></svg>', "use", "href", "/proxy/media/i.svg#cart"],
    ['<p style="background:url(/b.png)">', "p", "style", 'background:url("/proxy/media/b.png")'],
  ])("keeps its look: %s", (html, selector, name, expected) => {
    expect(attribute(html, selector, name)).toBe(expected);
  });

  test("names no address at all when it has no proxy", () => {
    const html = inertHtml(
      '<link rel=stylesheet href=/x.css><style>@import "/x.css"; p{background:url(/x.png)}</style><img src=/x.png>',
      PAGE,
    );
    expect(html).not.toMatch(/\/x\./);
  });

  test("keeps the layout mode that its doctype chose", () => {
    expect(inert("<p>old")["x-mode"]).toBe("quirks");
    expect(inert("<!doctype html><p>new")["x-mode"]).toBe("no-quirks");
    expect(textContent(selectRows(inert("<style>a > b {}</style>"), "style")[0])).toBe("a > b {}");
  });
});

test.each([
  ['@import "x.css" screen; a{content:"y.css"}', '@import "/proxy/style/a/x.css" screen; a{content:"y.css"}'],
  [
    "@IMPORT url(x.css);a{b:url( 'y.png' )}",
    '@IMPORT url("/proxy/style/a/x.css");a{b:url( "/proxy/media/a/y.png" )}',
  ],
  ["a{b:\\75rl(y.png)}", 'a{b:url("/proxy/media/a/y.png")}'],
  [
    'a{b:image-set("y.png" 1x type("image/png"))}',
    'a{b:image-set("/proxy/media/a/y.png" 1x type("image/png"))}',
  ],
  ['a{src:url(f.woff) format("woff")}', 'a{src:url("/proxy/media/a/f.woff") format("woff")}'],
  ["a{fill:url(#g);b:url(javascript:x)}", 'a{fill:url("#g");b:url("data:,")}'],
  ["a{b:url('data:image/svg+xml,<svg/>')}", 'a{b:url("data:image/svg+xml,\\3c svg/>")}'],
  ["@media (30em<width){}", "@media (30em< width){}"],
])("style sheet %s", (css, expected) => {
  expect(inertCss(css, { baseUrl: PAGE, proxied })).toBe(expected);
});

test("media are served as pictures or as plain bytes, and as nothing else", () => {
  expect(
    ["image/PNG; q=1", "text/html", "image/png+xml", "text/javascript", undefined].map(mediaType),
  ).toEqual(["image/png", ...Array(4).fill("application/octet-stream")]);
});
