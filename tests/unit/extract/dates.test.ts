import fc from "fast-check";
import { expect, test } from "vitest";
import { readTexts } from "./support";

const read = (texts, field = {}, lang = "") => readTexts(texts, { type: "date", ...field }, lang);

test.each([
  "2024-02-01",
  "2024/2/1",
  "20240201",
  "01.02.2024",
  "1. 2. 24",
  "Feb 1st, 2024",
  "Posted on Thursday 1 February 2024",
  "01-Feb-24",
  "1. Februar 2024",
  "1er févr. 2024",
  "1 de febrero de 2024",
  "01 февраля 2024",
  "2024年2月1日",
])("%s is a day", (text) => {
  expect(read([text], { timeZone: "Asia/Tokyo" })).toEqual({ values: ["2024-02-01"], warnings: [] });
});

test.each([
  ["2024-02-01T15:30:00Z"],
  ["2024-02-01 15:30"],
  ["2024-02-01T10:30:00.000-05:00"],
  ["2024-02-01T21:00+0530"],
  ["Thu, 01 Feb 2024 07:30:00 PST"],
  ["Thu Feb 01 15:30:00 +0000 2024"],
  ["Thu Feb 01 2024 16:30:00 GMT+0100 (CET)"],
  ["February 1, 2024 at 3:30 p.m."],
  ["Feb 1, 2024 10:30am ET"],
  ["1 Feb 2024, 15:30-17:00"],
  ["1706801400"],
  ["1706801400000"],
  ["1 février 2024 à 16h30", "Europe/Paris"],
  ["2024-02-01T15:30Z", "Europe/Paris"],
  ["1 Feb 2024 21:00 IST", "Asia/Kolkata"],
])("%s is an instant", (text, timeZone) => {
  expect(read([text], { timeZone }).values).toEqual(["2024-02-01T15:30:00.000Z"]);
});

test("a zone's summer time is that of the date", () => {
  expect(read(["2024-07-01 12:00"], { timeZone: "Europe/Paris" }).values).toEqual([
    "2024-07-01T10:00:00.000Z",
  ]);
});

test.each([
  "3 hours ago",
  "yesterday",
  "5 May",
  "May 2024",
  "2023-02-29",
  "31/31/2024",
  "2024-02-01 25:61",
  "1 Feb 2024 21:00 IST",
  "45323",
])("%s is no date", (text) => {
  expect(read([text])).toEqual({ values: [null], warnings: [expect.stringContaining(text)] });
});

test("01/02/2024 follows the field's locale, else the other rows, else the page's language", () => {
  expect(read(["01/02/2024"], { locale: "en-US" }, "fr")).toEqual({ values: ["2024-01-02"], warnings: [] });
  expect(read(["01/02/2024"], {}, "en-GB")).toEqual({ values: ["2024-02-01"], warnings: [] });
  expect(read(["01/02/2024", "13/02/2024"], {}, "en-US")).toEqual({
    values: ["2024-02-01", "2024-02-13"],
    warnings: [expect.stringContaining("`locale`")],
  });
});

test("with nothing to go by, it is not guessed", () => {
  expect(() => read(["01/02/2024"], {}, "en")).toThrow(/"01\/02\/2024".*day first or month first.*`locale`/);
  expect(read(["01/02/2024"], { role: "carried" }).values).toEqual([null]);
});

test("any day, as any locale writes it, is read back", () => {
  const locales = fc.constantFrom(
    ..."en-US en-GB en-CA de fr es it pt-BR nl sv pl cs fi hu ru tr el ja zh ko".split(" "),
  );
  const days = fc.date({ min: new Date("1970-01-01"), max: new Date("2060-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(
      days,
      locales,
      fc.constantFrom("short", "medium", "long", "full"),
      (day, locale, dateStyle) => {
        const text = new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" }).format(day);
        expect(read([text], { locale }).values, text).toEqual([day.toISOString().slice(0, 10)]);
      },
    ),
    { seed: 1, numRuns: 1_000 },
  );
});
