import { describe, expect, test } from "vitest";
import { diffCells, DiffError, diffRows, isEmpty, normalizeText, sameValue } from "@/lib/diff";

/** A row from letters: each is a field's text, and a dot is empty. */
const row = (letters, more = {}) => ({
  ...[...letters].map((letter) => (letter === "." ? null : letter)),
  ...more,
});
const partners = (previous, current, options) => [...diffRows(previous, current, options).partners];
const byId = { keyFields: ["id"] };

describe("equal values", () => {
  test.each([
    [" Oak\t\n\u00a0desk\u2003", "Oak desk"],
    ["cafe\u0301", "café"],
    ["\u1100\u1161", "가"],
    ["価格\u3000A", "価格 A"],
    ["", null],
    [" \n", undefined],
    [0, -0],
    [NaN, NaN],
  ])("%j equals %j, as a value and as a key", (a, b) => {
    expect(sameValue(a, b)).toBe(true);
    expect(diffRows([{ a }], [{ a: b }]).counts.existed).toBe(1);
    expect(diffRows([{ id: a }], [{ id: b }], byId).counts.existed).toBe(1);
  });

  test.each([
    ["Oak", "oak"],
    ["a b", "ab"],
    ["ﬁ", "fi"],
    ["1", 1],
    ["true", true],
    [0, null],
    [false, ""],
    [0, false],
  ])("%j differs from %j", (a, b) => {
    expect(sameValue(a, b)).toBe(false);
    expect(diffRows([{ a }], [{ a: b }]).counts).toEqual({ created: 1, changed: 0, existed: 0, deleted: 1 });
  });

  test("only blank text, null and a missing field are empty", () => {
    expect(["", "\u00a0", null, undefined, 0, false, " x"].map(isEmpty).lastIndexOf(true)).toBe(3);
  });

  test("the shortcuts for plain text agree with the full rule on every character", () => {
    const texts = Array.from({ length: 0x10000 }, (_, code) => `e${String.fromCharCode(code)} ${code}`);
    const normal = texts.map((text) => text.replace(/[\s\x85]+/g, " ").normalize("NFC"));
    expect(texts.filter((text, index) => normalizeText(text) !== normal[index])).toEqual([]);
    const [previous, current] = [texts, normal.toReversed()].map((list) => list.map((text) => ({ text })));
    expect(diffRows(previous, current).counts.existed).toBe(texts.length);
  });
});

describe("without keys", () => {
  test.each([
    ["abc", "abX", { by: "ratio", same: 2, of: 3 }],
    ["abcde", "abcXY", { by: "ratio", same: 3, of: 5 }],
    ["ab...", "abX..", { by: "ratio", same: 2, of: 3 }],
    ["ab", "aX", undefined],
    ["abcd", "abXY", undefined],
    ["abc.", "ab.d", undefined],
  ])("%s against %s pairs as %j", (a, b, pairing) => {
    expect(diffRows([row(a)], [row(b)]).changes.get(0)?.pairing).toEqual(pairing);
  });

  test("numbers and booleans count on neither side", () => {
    const { changes } = diffRows([{ a: "x", b: 1, c: true }], [{ a: "x", b: 2, c: false }]);
    expect(changes.get(0)).toEqual({ fields: ["b", "c"], pairing: { by: "ratio", same: 1, of: 1 } });
    expect(partners([{ a: 1, b: 1, c: 1 }], [{ a: 1, b: 1, c: 2 }])).toEqual([-1]);
  });

  test("the highest ratio goes first, then the earlier current row, then the earlier baseline row", () => {
    expect(partners([row("abcde")], [row("abcXY"), row("abcdX")])).toEqual([-1, 0]);
    expect(partners([row("abc")], [row("abX"), row("Xbc")])).toEqual([0, -1]);
    expect(partners([row("Xbc"), row("abX")], [row("abc")])).toEqual([0]);
  });

  test("equal rows pair in source order, wherever they stand", () => {
    expect(partners([row("a"), row("a")], [row("b"), row("a")])).toEqual([-1, 0]);
  });
});

describe("with keys", () => {
  test("the key alone decides", () => {
    const diff = diffRows(
      [{ id: 1, a: "x" }, row("abc", { id: 2 })],
      [row("abc", { id: 3 }), { id: 1, b: "y" }],
      byId,
    );
    expect(diff.changes).toEqual(new Map([[1, { fields: ["a", "b"], pairing: { by: "key" } }]]));
    expect(diff).toMatchObject({ deleted: [1], warnings: [] });
  });

  test("rows that share a key pair with no threshold", () => {
    const [previous, current] = [
      ["abc", "def", "ghi"],
      ["XYZ", "aYZ"],
    ].map((list) => list.map((letters) => row(letters, { id: 1 })));
    expect(partners(previous, current, byId)).toEqual([1, 0]);
  });

  test("duplicate and empty keys warn, even when every row pairs exactly or there is no baseline", () => {
    const rows = [{ id: "a" }, { id: " a" }, { id: "b" }, { id: "b" }, { id: "c" }, { id: "" }, {}];
    for (const previous of [rows, []]) {
      expect(diffRows(previous, rows, byId).warnings).toEqual([
        expect.stringContaining('4 rows have a duplicate key, such as id = "a" (2 rows)'),
        expect.stringContaining("2 rows have an empty key (id)"),
      ]);
    }
    expect(diffRows(rows, [{ id: "a" }], byId).warnings[0]).toContain("4 baseline rows have a duplicate key");
  });
});

describe("fields", () => {
  test("those outside keyFields and valueFields are never read", () => {
    const { counts } = diffRows([{ a: "x", seen: [1] }], [{ a: "x", seen: {} }], { valueFields: ["a"] });
    expect(counts.existed).toBe(1);
  });

  test("a list or an object is refused in any row, however that row would pair", () => {
    const tags = ["x"];
    for (const keyFields of [[], ["id"], ["tags"]]) {
      for (const others of [[], [{ id: 1 }], [{ id: 2 }], [{ id: 1 }, { id: 1 }], [{ id: 1, tags }]]) {
        for (const [previous, current] of [
          [[{ id: 1, tags }], others],
          [others, [{ id: 1, tags }]],
        ]) {
          expect(() => diffRows(previous, current, { keyFields })).toThrow(/"tags" holds a list.*carried/);
        }
      }
    }
    const options = { keyColumns: [0], valueColumns: [1], names: ["id", "size"] };
    expect(() => diffCells([], [[1, {}]], options)).toThrow(/"size" holds an object/);
  });

  test("one cannot be both key and value", () => {
    expect(() => diffRows([], [], { keyFields: ["id"], valueFields: ["id"] })).toThrow(DiffError);
  });
});
