import fc from "fast-check";
import { expect, it } from "vitest";
import {
  describeField,
  recordAround,
  selectorForField,
  selectorForNext,
  selectorForRows,
} from "@/lib/detect/selectors";
import { selectorForSet } from "@/lib/detect/selectors/set";
import { parseHtml, readableText, selectInRow, selectRows } from "@/lib/extract/html";
import { card, items, layout, shop } from "./pages";

it("goes from a click on a price to its record, then to all like it", () => {
  const document = parseHtml(shop(items(5)));
  const record = recordAround(document, selectRows(document, ".price")[2]);
  expect(record).toBe(selectRows(document, "article")[2]);
  expect(selectorForRows(document, { picked: [record], excluded: [] })).toBe("article.product");
});

it.each([
  ['class="css-1a2b3c flex odd result"', "div.result"],
  ['class="sc-bdVaJa p-4" data-testid="job-row"', 'div[data-testid="job-row"]'],
  ['class="JobCard_root__x7Yz9"', 'div[class*="JobCard_root__"]'],
])("names <div %s> by what will last", (attributes, selector) => {
  const document = parseHtml(
    layout(
      items(4)
        .map(({ id, title }) => `<div ${attributes}><a href="/${id}">${title}</a></div>`)
        .join("") + "<div>End</div>",
    ),
  );
  expect(selectorForRows(document, { picked: [selectRows(document, "main > div")[0]], excluded: [] })).toBe(
    selector,
  );
});

it("excludes every advert when one is clicked", () => {
  const cards = items(8).map((item, index) =>
    card(item, index % 4 === 1 ? '<i class="sponsored">Ad</i>' : ""),
  );
  const document = parseHtml(layout(cards.join("")));
  const all = selectRows(document, "article");
  const selector = selectorForRows(document, { picked: [all[0]], excluded: [selectInRow(all[1], "a")] });
  expect(selectRows(document, selector).map((row) => all.indexOf(row))).toEqual([0, 2, 3, 4, 6, 7]);
});

it("excludes by position a record that nothing else tells apart", () => {
  const document = parseHtml(shop(items(4)));
  const all = selectRows(document, "article");
  expect(
    selectRows(document, selectorForRows(document, { picked: [all[0]], excluded: [all[2]] })),
  ).toHaveLength(3);
});

it("reaches a field in a later sibling, and none outside the record", () => {
  const entry = ({ id, title }) =>
    `<tr class="story"><td><a href="/${id}">${title}</a></td></tr><tr><td><b class="score">${id} points</b></td></tr>`;
  const document = parseHtml(`<h1>News</h1><table>${items(4).map(entry).join("")}</table>`);
  const rows = selectRows(document, ".story");
  const score = selectRows(document, ".score")[1];
  expect(recordAround(document, score)).toBe(rows[1]);
  expect(describeField(rows, rows[1], score, [])).toEqual({
    name: "points",
    selector: "+ tr .score",
    role: "carried",
  });
  expect(selectorForField(rows, rows[1], selectRows(document, "h1")[0])).toBeUndefined();
});

it("describes what was clicked", () => {
  const rows = selectRows(parseHtml(shop(items(5))), "article");
  const describe = (selector, taken = [], attribute?) =>
    describeField(rows, rows[0], selectInRow(rows[0], selector), taken, attribute);
  expect(describe("a")).toEqual({ name: "title", selector: "h3 a", role: "value" });
  expect(describe("a", [], "href")).toMatchObject({ name: "link", type: "url", role: "key" });
  expect(describe(".price", ["price"])).toEqual({
    name: "price 2",
    selector: ".price",
    type: "number",
    role: "value",
  });
  expect(describe("img")).toMatchObject({ name: "image", attribute: "src", role: "carried" });
});

it("names a next link by its purpose, even from a click on its icon", () => {
  const document = parseHtml(
    '<ul><li class="prev"><a href="?p=1">‹</a></li><li class="next"><a href="?p=3"><i></i></a></li></ul>',
  );
  expect(selectorForNext(document, selectRows(document, "i")[0])).toBe(".next a");
});

it("always matches the elements that it was made from", () => {
  const { tree } = fc.letrec((self) => ({
    tree: fc
      .tuple(
        fc.constantFrom("div", "span", "section"),
        fc.constantFrom("", "a", "b item", "w-1/2", "p-2 a"),
        fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(self("tree"), { maxLength: 4 })),
      )
      .map(([tag, name, children]) => `<${tag} class="${name}">t${children.join("")}</${tag}>`),
  }));
  fc.assert(
    fc.property(
      fc.array(tree, { minLength: 1, maxLength: 4 }),
      fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
      (trees, picks) => {
        const document = parseHtml(trees.join(""));
        const all = selectRows(document, "body *");
        const wanted = [...new Set(picks.map((pick) => all[pick % all.length]))];
        const matched = selectRows(document, selectorForSet(document, wanted));
        expect(wanted.every((element) => matched.includes(element))).toBe(true);
        const [body] = selectRows(document, "body");
        expect(
          selectInRow(body, selectorForField([body], body, wanted[0])) === wanted[0],
          readableText(body),
        ).toBe(true);
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});
