import { expect, onTestFinished } from "vitest";
import { db } from "@/lib/services/kernel/runtime";
import { newTeam } from "./instance";
import { startSite } from "./site";

export const products = (count, change = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    id: `p${index}`,
    title: `Product ${index}`,
    price: 10 + index,
    ...change(index),
  }));

export const listPage = (items, extra = "") =>
  `<ul>${items.map(({ id, title, price }) => `<li><b>${id}</b><h3>${title}</h3><i>${price}</i></li>`).join("")}</ul>${extra}`;

export const LIST_FIELDS = [
  { name: "id", selector: "b", role: "key" },
  { name: "title", selector: "h3" },
  { name: "price", selector: "i", type: "number" },
];

/** A fresh team with a site, a robot on it (or a push robot), and a webhook that gets each row. */
export async function watch({ source = {}, paths = ["/list"], trigger = {}, ...robot } = {}) {
  const team = await newTeam();
  const [site, receiver] = [await startSite(), await startSite(() => "ok")];
  onTestFinished(() => Promise.all([site.close(), receiver.close()]));
  const isPush = source.type === "push";
  const definition = {
    name: "Products",
    source: isPush
      ? source
      : { type: "html", urls: paths.map((path) => site.url + path), row: "li", ...source },
    fields: isPush ? [{ name: "id", role: "key" }, { name: "title" }, { name: "price" }] : LIST_FIELDS,
    ...robot,
  };
  const { id } = await team.api.post("/robots", definition);
  const channel = { type: "webhook", url: `${receiver.url}/hook` };
  const { id: triggerId } = await team.api.post(`/robots/${id}/triggers`, {
    name: "All",
    channel,
    per: "row",
    ...trigger,
  });
  let seen = 0;
  return {
    ...team,
    id,
    site,
    definition,
    show: (items, path = paths[0]) => site.serve(path, listPage(items)),
    run: (rows?) => team.api.run(id, rows),
    edit: (parts) => team.api.patch(`/robots/${id}`, parts),
    rows: async (run, query = "") => (await team.api.get(`/runs/${run.id}/rows?limit=1000&${query}`)).rows,
    /** The bodies delivered since the last call, once the outbox is empty. */
    async sent() {
      await expect
        .poll(() => db().delivery.count({ where: { triggerId, status: "pending" } }), { timeout: 30_000 })
        .toBe(0);
      return receiver.requests
        .slice(seen, (seen = receiver.requests.length))
        .map(({ body }) => JSON.parse(body));
    },
  };
}

export const counts = (created, changed, existed, deleted) => ({ created, changed, existed, deleted });
export const brief = (rows) => rows.map((row) => `${row["@change"]} ${row.id}`);
