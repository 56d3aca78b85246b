import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { EXPORT_FORMATS, exportRows } from "@/lib/export";
import { xlsxChunks } from "@/lib/export/xlsx/workbook";

const FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", " =1", "=1\n+1", "＝1"];

async function* batchesOf(names, table) {
  yield [];
  for (const cells of table) yield [Object.fromEntries(cells.map((cell, at) => [names[at], cell]))];
}
const bytes = (format, names, table) => buffer(exportRows(format, names, batchesOf(names, table)));
const text = async (...input) => (await bytes(...input)).toString();
const csv = async (names, table) =>
  Papa.parse((await text("csv", names, table)).slice(0, -2), { delimiter: "," }).data;
const sheets = (file) => readWorkbook(file, { trim: false });
const xlsx = async (names, table) => (await sheets(await bytes("xlsx", names, table)))[0].data;

describe("CSV", () => {
  test("writes each type, with a byte-order mark and CRLF", async () => {
    const row = [-5, true, null, 'a "b",\n価格', ["x", { y: 1 }], "a;b"];
    expect(await text("csv", [..."abcdef"], [row])).toBe(
      '\ufeffa,b,c,d,e,f\r\n-5,true,,"a ""b"",\n価格","[""x"",{""y"":1}]","a;b"\r\n',
    );
  });

  test("guards formulas in cells and headers, and leaves only the header @change as it is", async () => {
    const guarded = [...FORMULAS.map((formula) => `'${formula}`), "@change"];
    const names = [...FORMULAS, "@change"];
    expect(await csv(names, [names])).toEqual([guarded, guarded.with(-1, "'@change")]);
  });
});

describe("JSON and JSON Lines", () => {
  test("keep the order and the names, and take nothing from a prototype", async () => {
    expect(await text("jsonl", ["b", "2024", "__proto__", "constructor"], [["=1", 2, [3]]])).toBe(
      '{"b":"=1","2024":2,"__proto__":[3],"constructor":null}\n',
    );
  });

  test("give back any rows", async () => {
    const table = fc.array(fc.tuple(fc.jsonValue(), fc.constantFrom("\ud800", "\0", "a\nb")));
    const property = fc.asyncProperty(table, async (rows) => {
      const expected = JSON.parse(JSON.stringify(rows.map(([a, b]) => ({ a, b }))));
      expect(JSON.parse(await text("json", ["a", "b"], rows))).toEqual(expected);
      const lines = (await text("jsonl", ["a", "b"], rows)).split("\n").slice(0, -1);
      expect(lines.map((line) => JSON.parse(line))).toEqual(expected);
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("XLSX", () => {
  test("keeps types, and formulas as text", async () => {
    const names = ["@change", "__proto__", "=a", "d", "e", "f", "g", ...FORMULAS];
    const row = ["Created", -5, false, null, "00123", { a: [1] }, 9007199254740991, ...FORMULAS];
    expect(await xlsx(names, [row])).toEqual([names, row.with(5, '{"a":[1]}').with(6, "9007199254740991")]);
  });

  test("with no rows, holds the header", async () => {
    expect(await xlsx(["a", "b"], [])).toEqual([["a", "b"]]);
  });

  test("gives back any text, half a surrogate pair as the replacement character", async () => {
    const parts = [..."\0\x01\x0b\x1f\t\r\n <&>\"'_a😀\ufffe\uffff", "\ud800", "_x0041_", "_x0041", "]]>"];
    const texts = fc.sample(fc.string({ unit: fc.constantFrom(...parts), minLength: 1 }), {
      seed: 1,
      numRuns: 2000,
    });
    const [, ...rows] = await xlsx(
      ["a"],
      texts.map((cell) => [cell]),
    );
    expect(rows.flat()).toEqual(texts.map((cell) => cell.toWellFormed()));
  });

  test("continues text that is too long for a cell, right of the last column", async () => {
    const [fits, long, longer] = ["x".repeat(32_767), "y".repeat(32_768), `z${"😀".repeat(40_000)}`];
    const [, row] = await xlsx(["a", "b", "c"], [[fits, long, longer]]);
    expect(Math.max(...row.map((cell) => cell.length))).toBe(32_767);
    expect(row[0]).toBe(fits);
    expect(row[1].replace(" [continued in D2]", row[3])).toBe(long);
    expect(row[2].replace(" [continued in E2:F2]", row[4] + row[5])).toBe(longer);
  });

  test.each([
    [
      { rows: 3, characters: Infinity },
      4,
      [
        [0, 1],
        [2, 3],
      ],
    ],
    [{ rows: 3, characters: Infinity }, 5, [[0, 1], [2, 3], [4]]],
    [{ rows: 9, characters: 1 }, 2, [[0], [1]]],
  ])("starts a new sheet at %o, for %i rows", async (limits, count, expected) => {
    const table = Array.from({ length: count }, (_, index) => [index]);
    const read = await sheets(await buffer(xlsxChunks(["n"], batchesOf(["n"], table), limits)));
    expect(read.map(({ data }) => data.flat())).toEqual(expected.map((numbers) => ["n", ...numbers]));
  });
});

describe.each(EXPORT_FORMATS)("the %s stream", (format) => {
  test("reads no further ahead than its reader, and closes the batches when cancelled", async () => {
    const source = { batches: 0, isClosed: false };
    async function* endless() {
      try {
        while (++source.batches < 2000)
          yield Array.from({ length: 500 }, () => ({ id: crypto.randomUUID() }));
      } finally {
        source.isClosed = true;
      }
    }
    const reader = exportRows(format, ["id"], endless()).getReader();
    while (source.batches < 10) await reader.read();
    await setTimeout(100);
    expect(source.batches).toBeLessThan(100);
    expect(source.isClosed).toBe(false);
    await reader.cancel();
    expect(source.isClosed).toBe(true);
  });

  test("fails when the batches do", async () => {
    async function* broken() {
      yield [{ a: 1 }];
      throw new Error("The database went away.");
    }
    await expect(buffer(exportRows(format, ["a"], broken()))).rejects.toThrow("went away");
  });
});
