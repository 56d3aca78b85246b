import { expect, it } from "vitest";
import { newTeam, useInstance } from "../../support/instance";
import { items } from "../../unit/detect/pages";

useInstance();

async function robotWithHistory(fields, rowsAt) {
  const { api } = await newTeam();
  const { id } = await api.post("/robots", { name: "Noisy", source: { type: "push" }, fields });
  let tick = 0;
  const run = async () => (
    tick++,
    (
      await api.run(
        id,
        items(8).map((item) => rowsAt(item, tick)),
      )
    ).counts
  );
  for (let count = 0; count < 4; count++) await run();
  const advice = async () => (await api.get(`/robots/${id}/advice`)).advice;
  return { run, advice, apply: (entry) => api.send("POST", `/robots/${id}/advice/${entry.id}`) };
}

it("carries restless fields, one click each", async () => {
  const fields = [{ name: "id", role: "key" }, { name: "title" }, { name: "views" }, { name: "seen" }];
  const { run, advice, apply } = await robotWithHistory(fields, (item, tick) => ({
    ...item,
    views: tick,
    seen: `${tick} min`,
  }));
  const [views, seen] = await advice();
  expect([views.field, seen.field]).toEqual(["views", "seen"]);
  await apply(views);
  expect(await advice()).toEqual([seen]);
  await apply(seen);
  expect(await run()).toEqual({ created: 0, changed: 0, existed: 8, deleted: 0 });
  expect([await advice(), (await apply(seen)).status]).toEqual([[], 404]);
});

it("steadies a link key that churns", async () => {
  const fields = [{ name: "link", type: "url", role: "key" }, { name: "title" }];
  const { run, advice, apply } = await robotWithHistory(fields, ({ id, title }, tick) => ({
    title,
    link: `https://shop.example/p/${id}?visit=${tick}`,
  }));
  const [churn] = await advice();
  expect(churn).toMatchObject({ kind: "dropParams", field: "link" });
  await apply(churn);
  await run();
  expect(await run()).toEqual({ created: 0, changed: 0, existed: 8, deleted: 0 });
  expect(await advice()).toEqual([]);
});
