import { expect, test } from "vitest";
import { extract } from "./support";

const FIELDS = [
  "id",
  "title",
  { name: "link", type: "url" },
  { name: "published", type: "date" },
  "summary",
  "author",
];
const read = (body, source = {}) => extract({ type: "feed", ...source }, FIELDS, body);
const ROW = ["1", "A & B", "https://shop.example/a", "2024-02-01T10:00:00.000Z", "One two", "Desk team"];

const FEEDS = {
  RSS: `<rss><channel><title>All</title><atom:link rel="next" href="/2"/><item><guid>1</guid><title>A &amp; B</title><link>/a?utm_medium=rss</link>
    <pubDate>Thu, 01 Feb 2024 05:00:00 EST</pubDate><description><![CDATA[<p>One</p><p>two</p>]]></description><dc:creator>Desk team</dc:creator></item></channel></rss>`,
  "RSS 1.0": `<rdf:RDF><channel><atom:link rel="next" href="/2"/></channel><item rdf:about="1"><title>A &amp; B</title><link>/a</link>
    <dc:date>2024-02-01T11:00+01:00</dc:date><description>One two</description><dc:creator>Desk team</dc:creator></item></rdf:RDF>`,
  Atom: `<feed><link rel="next" href="/2"/><author><name>Desk team</name></author><entry><id>1</id><title type="html">A &amp;amp; B</title>
    <link rel="edit" href="/e"/><link href="/a"/><updated>2024-03-01T00:00:00Z</updated><published>2024-02-01T10:00:00Z</published>
    <content type="xhtml"><div><p>One</p><p>two</p></div></content></entry></feed>`,
  "JSON Feed": JSON.stringify({
    next_url: "/2",
    authors: [{ name: "Desk team" }],
    items: [
      {
        id: 1,
        title: "A & B",
        url: "/a",
        date_published: "2024-02-01T10:00:00Z",
        content_html: "One<br>two",
      },
    ],
  }),
};

test.each(Object.entries(FEEDS))("%s gives the same row, and its next page only when asked", (_, body) => {
  expect(read(body)).toMatchObject({ rows: [ROW], next: undefined, warnings: [] });
  expect(read(body, { next: "next" }).next).toBe("https://shop.example/2");
});

test("a feed with no entry is empty", () => {
  expect(read("<rss><channel></channel></rss>")).toMatchObject({ rows: [], nothingMatched: false });
});

test("entities that a feed defines are not expanded", () => {
  const body =
    '<!DOCTYPE rss [<!ENTITY big "boom">]><rss><channel><item><title>&big;</title></item></channel></rss>';
  expect(read(body).rows[0][1]).toBe("&big;");
});

test.each([
  ["<!doctype html><p>Hello", /web page, not a feed/],
  ["<urlset></urlset>", /not an RSS, Atom or JSON feed/],
  ['{"error":"no"}', /not an RSS, Atom or JSON feed/],
  [FEEDS.RSS.slice(0, -20), /cut short/],
  [`<rss>${"<a>".repeat(600)}`, /512 levels/],
])("refuses what is no whole feed: %#", (body, message) => {
  expect(() => read(body)).toThrow(message);
});
