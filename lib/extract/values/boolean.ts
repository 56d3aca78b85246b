import { looseName } from "../names";

const YES =
  "true t yes y 1 on x ✓ ✔ ✅ wahr ja vrai oui sí si sì sim verdadero vero waar да истина はい 是 instock available";
const NO =
  "false f no n 0 off ✗ ✘ ❌ falsch nein faux non não falso nee onwaar нет ложь いいえ 否 outofstock soldout unavailable";
const MEANINGS = new Map([
  ...YES.split(" ").map((word) => [word, true] as const),
  ...NO.split(" ").map((word) => [word, false] as const),
]);

export function parseBoolean(text: string): boolean | undefined {
  return MEANINGS.get(looseName(text.replace(/^https?:\/\/schema\.org\/|\uFE0F|[.!]$/g, "")));
}
