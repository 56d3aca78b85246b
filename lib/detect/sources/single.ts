import type { Document, Element } from "domhandler";
import { readableText, selectInRow, selectRows } from "@/lib/extract/html";
import type { Field } from "@/lib/schemas/field";
import { CONVINCING_SCORE, type Draft } from "../draft";
import { usualAttribute } from "../fields/column";
import { isStruckOut } from "../fields/describe";
import { isOnePrice } from "../fields/meaning";
import { measureOf, regionOf } from "../lists/measure";
import type { List } from "../lists/rank";
import { share } from "../numbers";
import { selectorForField } from "../selectors/field";
import { markIndexOf } from "../selectors/marks";
import { ancestorsOf, descendantsOf, splitWords, wordsOf } from "../tree";

const BUY = /add to (cart|basket|bag)|buy (it )?now|warenkorb|au panier|al carrito|al carrello|в корзину/i;

const mainHeading = (document: Document): Element | undefined =>
  markIndexOf(document)
    .get("h1")
    ?.find(
      (heading) =>
        measureOf(heading).text > 0 && regionOf(heading).furniture < 1 && !regionOf(heading).hidden,
    );

const declaresProduct = (document: Document): boolean =>
  /^(og:)?product(\.item)?$/i.test(selectInRow(document, 'meta[property="og:type"]')?.attribs.content ?? "");

/** Whether a record of structured data is what the page is about, and not a summary of its list. */
export function isSubject(document: Document, lists: List[], type: string, name: string): boolean {
  if (/Article|Posting$/.test(type) && type !== "JobPosting") return false;
  const heading = mainHeading(document);
  const headingWords = splitWords(heading ? readableText(heading) : "").split(" ");
  const nameWords = splitWords(name).split(" ");
  const isNamed =
    Math.max(
      share(nameWords, (word) => headingWords.includes(word)),
      share(headingWords, (word) => nameWords.includes(word)),
    ) >= 0.7;
  if (declaresProduct(document)) return isNamed || !heading;
  // Shops also describe a whole category as one product, to get stars in search results.
  const [list] = lists;
  const isCategory =
    list &&
    list.records.length >= 8 &&
    !regionOf(list.records[0]).aside &&
    share(list.records, (record) => measureOf(record).prices > 0) > 0.5;
  return isNamed && !isCategory;
}

/** The first element near the heading that passes a test, outside the records of any list of other things. */
function nearHeading(
  heading: Element,
  others: Set<Element>,
  test: (element: Element) => boolean,
): Element | undefined {
  for (const around of ancestorsOf(heading).slice(0, 5)) {
    const found = descendantsOf(around, 1500).find((element) => {
      const { furniture, hidden } = regionOf(element);
      return (
        furniture < 1 &&
        !hidden &&
        test(element) &&
        ![element, ...ancestorsOf(element)].some((outer) => others.has(outer))
      );
    });
    if (found) return found;
  }
  return undefined;
}

/** The page as one row, such as a product with its price. */
export function singleDraft(document: Document, lists: List[]): Draft | undefined {
  const heading = mainHeading(document);
  const [root] = selectRows(document, "html");
  if (!heading) return undefined;
  const linkedRecords = lists.flatMap(({ records }) =>
    share(records, (record) => measureOf(record).links > 0) > 0.7 ? records : [],
  );
  const near = (test: (element: Element) => boolean): Element | undefined =>
    nearHeading(heading, new Set(linkedRecords), test);
  const isShort = (element: Element): boolean => measureOf(element).text > 0 && measureOf(element).text <= 40;
  const isPrice = (element: Element): boolean =>
    isShort(element) && isOnePrice(readableText(element)) && !isStruckOut({ row: root, target: element });
  const price =
    near((element) => element.attribs.itemprop === "price") ??
    near((element) => /price/.test(wordsOf(element)) && isPrice(element)) ??
    near(isPrice);
  const stock = near((element) => isShort(element) && /\b(stock|availability)\b/.test(wordsOf(element)));
  const canBuy = near(
    (element) =>
      /^(button|input|a)$/.test(element.name) && BUY.test(element.attribs.value ?? readableText(element)),
  );
  const body = price ? undefined : (selectInRow(root, "main, [role=main]") ?? selectInRow(root, "article"));

  const field = (name: string, element: Element | null | undefined, more?: Partial<Field>): Field[] => {
    const selector = element && selectorForField([root], root, element);
    const attribute = element && usualAttribute(element);
    return selector ? [{ name, selector, ...(attribute && { attribute }), role: "value", ...more }] : [];
  };
  const isProduct = price && (declaresProduct(document) || canBuy || price.attribs.itemprop);
  return {
    source: { type: "html" },
    fields: [
      { name: "page", selector: "@url", type: "url", role: "value" },
      ...field("title", heading),
      ...field("price", price, { type: "number" }),
      ...field("availability", stock),
      ...field("text", body && measureOf(body).text < 50_000 ? body : undefined),
    ],
    title: "title",
    score: isProduct
      ? declaresProduct(document)
        ? 20
        : 13
      : price
        ? CONVINCING_SCORE
        : CONVINCING_SCORE - 3,
  };
}
