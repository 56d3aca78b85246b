import { memoize } from "../memoize";

/** Tried after the field's or page's own language, because pages often declare none or the wrong one. */
const COMMON_LANGUAGES = "en de fr es it pt nl sv da nb ru uk tr id ro".split(" ");

const fold = (word: string): string =>
  word
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|\.$/gu, "");

const monthNamesIn = memoize((locale): Map<string, number> => {
  const names = new Map<string, number>();
  for (const month of ["long", "short"] as const)
    // With a day beside it, some languages decline the name: февраль, 10 февраля.
    for (const day of [undefined, "numeric"] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, day, calendar: "gregory", timeZone: "UTC" });
      for (let index = 0; index < 12; index++) {
        const name =
          format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === "month")?.value ?? "";
        for (const spelling of [fold(name), fold(name).split(/[ ’]/).at(-1)!]) names.set(spelling, index + 1);
      }
    }
  if (locale.startsWith("en")) names.set("sept", 9).set("sep", 9);
  return names;
});

/** The one month (1 to 12) that `words` name, in the first language that knows any of them. */
export function monthNamed(words: string[], locale = "en"): number | undefined {
  const folded = words.map(fold);
  for (const language of [locale, ...COMMON_LANGUAGES]) {
    const names = monthNamesIn(language);
    // A weekday comes first, and can be spelled like a month: `mar. 5 janv.`
    const month = folded.map((word) => names.get(word)).findLast(Boolean);
    if (month) return month;
  }
  return undefined;
}
