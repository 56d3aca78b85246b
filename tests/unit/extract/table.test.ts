import { expect, test } from "vitest";
import { extract } from "./support";

const read = (body, fields, row = "table") => extract({ type: "table", row }, fields, body);

test("spans are expanded, and banners, repeated headers and the footer are not rows", () => {
  const body = `<table><tr><th colspan=3>Prizes<tr><th>Year<th>Physics<sup>[a]</sup><th>Peace
    <tr><th rowspan=2>1901<td>A<td>B<tr><td colspan=2>None
    <tr><td colspan=3>Later<tr><th>Year<th>Physics<sup>[a]</sup><th>Peace<tr><th>1902<td>C
    <tfoot><tr><td>Total<td>2<td>1</table>`;
  expect(read(body, ["year", "Physics", "Peace"]).rows).toEqual([
    ["1901", "A", "B"],
    ["1901", "None", "None"],
    ["1902", "C", null],
  ]);
});

test.each(["<thead>", ""])("stacked headers are named by their path or their last level (%s)", (head) => {
  const body = `<table>${head}<tr><th rowspan=2>Item<th colspan=2>Price<tr><th>Net<th>Gross${head && "<tbody>"}<tr><td>Desk<td>10<td>12</table>`;
  expect(read(body, ["Item", "Price Net", "Gross"]).rows).toEqual([["Desk", "10", "12"]]);
});

test("repeated and blank headers, links and inner tables", () => {
  const body = `<table id=t><tr><td>A<td>A<td><tr><td>1<td><table><tr><td>2</table><td><a href="/x">go</a></table>`;
  const fields = [
    "A",
    "A (2)",
    { name: "link", selector: "#3", type: "url" },
    { name: "raw", selector: "#3", attribute: "href" },
  ];
  expect(read(body, fields, "#t").rows).toEqual([["1", "2", "https://shop.example/x", "/x"]]);
});

test("every matching table with the columns is read, whatever their order", () => {
  const body =
    "<table><tr><th>Menu</table><table><tr><th>A<th>B<tr><td>1<td>2</table><table><tr><th>B<th>A<tr><td>4<td>3</table>";
  expect(read(body, ["A", "B"])).toMatchObject({
    rows: [
      ["1", "2"],
      ["3", "4"],
    ],
    warnings: [],
  });
});

test("a missing column is named, a missing table is suspect, and an empty table is empty", () => {
  expect(() => read("<table><tr><th>Cost<tr><td>1</table>", ["Price"])).toThrow(
    /no column named "Price".*"Cost"/,
  );
  expect(read("<p>Checking your browser", ["Price"]).nothingMatched).toBe(true);
  expect(read("<table><tr><th>Price</table>", ["Price"])).toMatchObject({ rows: [], nothingMatched: false });
});

test("spans cannot fill the memory", () => {
  const body = `<table><tr>${"<td colspan=1000 rowspan=0>".repeat(100)}${"<tr>".repeat(20_000)}`;
  expect(() => read(body, ["A"])).toThrow(/limit of 10,000,000 cells/);
});

test("a header that is repeated in other words is no row", () => {
  const body =
    "<table><tr><th>Year<th>Peace[a]<th>Economics (since 1969)<tr><th>1901<td>A<td>B<tr><th>Year<th>Peace<th>Economics</table>";
  expect(read(body, ["Year"]).rows).toEqual([["1901"]]);
});
