// Lists to watch. Each version of a page differs from the one before in some of its rows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { product, seeded } from "./rows";

export interface WatchedPage {
  row: string;
  fields: { name: string; selector?: string; attribute?: string; role?: string }[];
  body(version: number): Buffer;
}

const card = ({ id, title, url, brand, category, price, stock, reviews }): string => `
  <article class="card product" data-sku="${id}">
    <a class="card-image" href="${url}"><img src="/images/${id}.jpg" alt="${title}" width="320" height="240" loading="lazy"></a>
    <div class="card-body">
      <h3 class="card-title"><a href="${url}">${title}</a></h3>
      <ul class="facts"><li class="brand">${brand}</li><li class="category">${category}</li></ul>
      <p class="offer"><span class="price">${price}</span> <span class="stock">${stock}</span></p>
      <p class="rating">${'<i class="icon star" aria-hidden="true"></i>'.repeat(5)} <span class="reviews">${reviews}</span></p>
      <form action="/basket" method="post"><input type="hidden" name="sku" value="${id}"><button class="button">Add</button></form>
    </div>
  </article>`;

/** A shop's list, with menus and scripts in proportion. One price in twenty moves with each version. */
export function generatedPage(rows: number): WatchedPage {
  const random = seeded(rows);
  const items = Array.from({ length: rows }, (_, id) => product(id, random));
  const menu = items
    .map((_, id) => `<li class="menu-item"><a href="/aisles/${id}">Aisle ${id}</a></li>`)
    .join("\n");
  const head = `<head><title>Shop</title><script>window.state = ${JSON.stringify([items, items])}</script></head>`;
  return {
    row: "article.product",
    fields: [
      { name: "url", selector: "h3 a", attribute: "href", role: "key" },
      { name: "title", selector: "h3" },
      ...["brand", "price", "stock"].map((name) => ({ name, selector: `.${name}` })),
    ],
    body(version) {
      const cards = items.map((item, id) => card(id % 20 ? item : { ...item, price: `$${version}.00` }));
      return Buffer.from(
        `<!doctype html><html lang="en">${head}<body><nav><ul>${menu}</ul></nav><main>${cards.join("")}</main><footer><ul>${menu}</ul></footer></body></html>`,
      );
    },
  };
}

/** The corpus's UTF-8 pages. A version rewrites one value of the first row. */
export function realPages(corpus: string): WatchedPage[] {
  const read = (file: string): string => readFileSync(join(corpus, "pages", file), "utf8");
  return JSON.parse(read("truth.json"))
    .filter(({ encoding }) => encoding === "utf-8")
    .flatMap(({ file, row, fields, first }) => {
      const html = read(file);
      const value = Object.values<string>(first).find((text) => text?.length > 4 && html.includes(text));
      const body = (version: number): Buffer =>
        Buffer.from(html.replaceAll(value!, () => `${value}${version}`));
      return value ? [{ row, fields, body }] : [];
    });
}
