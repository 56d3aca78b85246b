export { parseHtml } from "./parse";
export { baseUrlOf, languageOf } from "./page";
export { selectInRow, selectRows } from "./select";
export { readableText } from "./text";
