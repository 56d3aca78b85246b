/** Arabic-Indic, Persian, Devanagari, Bengali, Thai and full-width digits. Each range starts at a multiple of 16, or 6 past one. */
const OTHER_DIGITS = /[\u0660-\u0669\u06F0-\u06F9\u0966-\u096F\u09E6-\u09EF\u0E50-\u0E59\uFF10-\uFF19]/g;
const OTHER_SIGNS = /[٫．٬，−－\u200E\u200F\u061C]/g;
const SIGNS: Record<string, string> = { "٫": ".", "．": ".", "٬": "'", "，": ",", "−": "-", "－": "-" };

/** The same text with ASCII digits and number signs. */
export function withLatinDigits(text: string): string {
  return text
    .replace(OTHER_DIGITS, (digit) =>
      String((digit.charCodeAt(0) % 16) - (digit >= "\u0966" && digit <= "\u09EF" ? 6 : 0)),
    )
    .replace(OTHER_SIGNS, (sign) => SIGNS[sign] ?? "");
}
