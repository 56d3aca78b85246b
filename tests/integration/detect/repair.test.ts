import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { newTeam, useInstance } from "../../support/instance";
import { startSite } from "../../support/site";
import { items, layout, redesignedShop, shop } from "../../unit/detect/pages";

useInstance();
let site, api;
beforeAll(async () => {
  site = await startSite();
  ({ api } = await newTeam());
});
afterAll(() => site.close());

const fields = [
  { name: "link", selector: "h3 a", attribute: "href", type: "url", role: "key" },
  { name: "title", selector: "h3" },
  { name: "price", selector: ".price", type: "number" },
];

async function heldRobot(path, before, after, source = {}) {
  const { id } = await api.post("/robots", {
    name: path,
    source: { type: "html", urls: [site.serve(path, before)], row: ".product", ...source },
    fields,
  });
  await api.run(id);
  site.serve(path, after);
  const held = await api.run(id);
  expect(held.status).toBe("held");
  return { id, held, repair: `/runs/${held.id}/repair` };
}

const ended = (run) =>
  vi.waitUntil(async () => {
    const current = await api.get(`/runs/${run.id}`);
    return current.endedAt && current;
  }, 20_000);

it("previews the diff, changes nothing unasked, then sends only the real changes", async () => {
  const now = [...items(1, 30), ...items(11).with(2, { ...items(11)[2], price: 9 })];
  const { id, held, repair } = await heldRobot("/a", shop(items(12)), redesignedShop(now));
  await api.post(`/robots/${id}/triggers`, {
    name: "Hook",
    channel: { type: "webhook", url: site.serve("/hook", "ok") },
  });
  const counts = { created: 1, changed: 1, existed: 10, deleted: 1 };

  const { repair: offer } = await api.get(repair);
  expect(offer).toMatchObject({ counts, lostFields: [], onePageOnly: false });
  expect(offer.selectors[0]).toEqual({ part: "rows", before: ".product", after: "li.tile" });
  expect(offer.rows[1]).toMatchObject({ change: "Changed", changedColumns: [2] });
  expect((await api.get(`/robots/${id}`)).source.row).toBe(".product");

  const { run } = await api.post(repair);
  expect(await ended(run)).toMatchObject({ status: "succeeded", first: false, counts });
  expect((await api.get(`/runs/${held.id}`)).status).toBe("discarded");
  const sent = await vi.waitUntil(() => site.requests.find(({ path }) => path === "/hook"), 20_000);
  expect(
    JSON.parse(sent.body)
      .data.rows.map((row) => row["@change"])
      .sort(),
  ).toEqual(["Changed", "Created", "Deleted"]);
  expect((await api.send("POST", repair)).status).toBe(409);
});

it("repairs the next link too, and calls no row Deleted from one page", async () => {
  const paged =
    (design, name) =>
    ({ url }) =>
      url.search ? design(items(6, 6)) : design(items(6), `<a class="${name}" href="?page=2">Next</a>`);
  const { repair } = await heldRobot("/b", paged(shop, "next"), paged(redesignedShop, "onward"), {
    next: ".next",
  });
  expect((await api.get(repair)).repair).toMatchObject({
    onePageOnly: true,
    counts: { existed: 6, deleted: 0 },
  });
  expect((await ended((await api.post(repair)).run)).counts).toEqual({
    created: 0,
    changed: 0,
    existed: 12,
    deleted: 0,
  });
});

it("reads anew a page that was too long to keep", async () => {
  const padded = redesignedShop(items(10)).replace("<main>", `<!--${"x".repeat(1_200_000)}--><main>`);
  const { repair } = await heldRobot("/c", shop(items(10)), padded);
  expect((await api.get(repair)).repair.counts.existed).toBe(10);
});

it("names a field that is gone", async () => {
  const { repair } = await heldRobot(
    "/d",
    shop(items(10)),
    redesignedShop(items(10)).replace(/USD \d+/g, ""),
  );
  expect((await api.get(repair)).repair.lostFields).toEqual(["price"]);
});

it("repairs a run that failed on a renamed column", async () => {
  const file = (header) =>
    `id,${header}\n${items(5)
      .map(({ id, price }) => `${id},${price}`)
      .join("\n")}`;
  const source = { type: "csv", urls: [site.serve("/stock.csv", file("price"))] };
  const { id } = await api.post("/robots", {
    name: "Stock",
    source,
    fields: [{ name: "id", role: "key" }, { name: "price" }],
  });
  await api.run(id);
  site.serve("/stock.csv", file("cost"));
  const failed = await api.run(id);
  expect(failed.status).toBe("failed");
  expect((await ended((await api.post(`/runs/${failed.id}/repair`)).run)).counts.existed).toBe(5);
});

it("offers nothing for a page without the rows, after an edit, or to another team", async () => {
  const { id, repair } = await heldRobot("/e", shop(items(10)), layout("<p>Back soon.</p>"));
  expect(await api.get(repair)).toEqual({ repair: null, reason: expect.stringContaining("known rows") });
  expect((await (await newTeam()).api.send("GET", repair)).status).toBe(404);
  await api.patch(`/robots/${id}`, { fields: fields.slice(0, 2) });
  expect((await api.send("POST", repair)).body.error.message).toContain("edited");
});
