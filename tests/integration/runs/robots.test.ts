import { expect, test } from "vitest";
import { settings } from "@/lib/services/kernel/runtime";
import { clientFor, newTeam, useInstance } from "../../support/instance";
import { LIST_FIELDS, products, watch } from "../../support/watch";

useInstance();

const robot = {
  name: "Desks",
  source: { type: "html", urls: ["http://127.0.0.1:9/"], row: "li" },
  fields: LIST_FIELDS,
};

test.each([
  ["source.row", { source: { ...robot.source, row: "li[" } }],
  ["source.urls.0", { source: { ...robot.source, urls: ["ftp://127.0.0.1/"] } }],
  ["fields.0.selector", { fields: [{ name: "a", selector: ">>" }] }],
  ["fields.1.name", { fields: [{ name: "a", role: "key" }, { name: "a" }] }],
  ["fields.0.name", { fields: [{ name: "@a" }] }],
  ["fields.0.role", { fields: [{ name: "a", type: "list" }] }],
  ["fields", { fields: Array.from({ length: 201 }, (_, index) => ({ name: `f${index}` })) }],
  ["oldValuePrefix", { fields: [{ name: "a" }, { name: "old-a" }] }],
  ["schedule.cron", { schedule: { cron: "61 * * * *" } }],
  ["schedule.timeZone", { schedule: { cron: "0 * * * *", timeZone: "Mars/Base" } }],
])("a bad %s is refused by name", async (path, parts) => {
  const { status, body } = await (await newTeam()).api.send("POST", "/robots", { ...robot, ...parts });
  expect([status, body.error.code, body.error.issues[0].path]).toEqual([400, "invalid_input", path]);
});

test("a robot can be read, sent back, paused, copied and deleted", async () => {
  const { api } = await newTeam();
  const created = await api.post("/robots", { ...robot, schedule: { cron: "0 3 1 1 *" }, tags: ["home"] });
  const path = `/robots/${created.id}`;
  expect(await api.patch(path, await api.get(path))).toMatchObject({
    revision: 1,
    nextRunAt: created.nextRunAt,
  });
  expect(await api.patch(path, { paused: true })).toMatchObject({
    paused: true,
    nextRunAt: null,
    name: "Desks",
  });
  expect(await api.post(`${path}/duplicate`)).toMatchObject({ name: "Desks (copy)", fields: created.fields });
  const names = async (query) => (await api.get(`/robots?${query}`)).robots.map(({ name }) => name);
  expect([await names("search=COPY"), await names("search=%25"), await names("tag=hom")]).toEqual([
    ["Desks (copy)"],
    [],
    [],
  ]);
  await api.delete(path);
  expect((await api.send("GET", path)).status).toBe(404);
  expect((await api.get("/audit")).entries.map(({ action }) => action).slice(0, 4)).toEqual([
    "robot.deleted",
    "robot.created",
    "robot.paused",
    "robot.created",
  ]);
});

test("bad calls get the error envelope", async () => {
  const { api, id } = await watch({ source: { type: "push" } });
  const answers = [
    await clientFor("wrong").send("GET", "/robots"),
    await api.send("POST", "/robots", "{"),
    await api.send("PUT", "/robots"),
    await api.send("POST", `/robots/${id}/runs`),
    await api.send("POST", `/robots/${id}/runs`, { rows: [1] }),
    await api.send("POST", `/robots/${id}/runs`, `{"rows": [{"a": ${"[".repeat(600)}${"]".repeat(600)}}]}`),
    await api.send("POST", "/robots", " ".repeat(11 * 1024 * 1024)),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 400, 405, 400, 400, 400, 413]);
  for (const { body } of answers)
    expect(body.error).toMatchObject({ code: expect.any(String), message: expect.any(String) });
});

test("a preview gives the first page's rows and stores nothing", async () => {
  const watched = await watch();
  watched.show(products(2));
  expect(await watched.api.post("/preview", watched.definition)).toEqual({ rows: products(2), warnings: [] });
  expect((await watched.api.get(`/robots/${watched.id}/runs`)).runs).toEqual([]);
});

test("a secret reaches its site, and no answer, log or export", async () => {
  const watched = await watch({
    source: { headers: { authorization: "Bearer {{secrets.TOKEN}}", "x-api-key": "typed-in-key" } },
  });
  await watched.api.put("/secrets/TOKEN", { value: "very-secret-token" });
  watched.site.serve("/list", ({ headers }) => ({ status: 403, body: `You sent ${headers.authorization}` }));
  const run = await watched.run();
  expect(watched.site.requests[0].headers.authorization).toBe("Bearer very-secret-token");
  for (const path of [
    `/runs/${run.id}`,
    `/runs/${run.id}/log`,
    `/runs/${run.id}/page`,
    "/secrets",
    "/audit",
    "/robots/export",
  ])
    expect(JSON.stringify(await watched.api.get(path))).not.toContain("very-secret-token");

  const file = await watched.api.get("/robots/export");
  expect(JSON.stringify(file)).not.toMatch(/typed-in-key|whsec_|\/hook/);
  const { api } = await newTeam();
  const [{ id }] = (await api.post("/robots/import", file)).robots;
  expect(await api.get(`/robots/${id}`)).toMatchObject({ name: "Products", fields: LIST_FIELDS });
  expect((await api.get(`/robots/${id}/triggers`)).triggers).toMatchObject([{ name: "All", per: "row" }]);
});

test("the demo shows each kind of change, and opens no other private address", async () => {
  const { api } = await newTeam();
  const demo = await api.post("/robots/demo");
  const latest = async () => (await api.get(`/robots/${demo.id}/runs`)).runs[0];
  await expect.poll(async () => (await latest()).status, { timeout: 20_000 }).toBe("succeeded");
  const { number, counts } = await latest();
  expect([number, counts.created > 0, counts.changed > 0, counts.deleted > 0]).toEqual([2, true, true, true]);

  const beside = await api.send("POST", "/preview", {
    ...robot,
    source: { ...robot.source, urls: [`http://127.0.0.2:${settings().PORT}/demo/shop`] },
  });
  expect(beside.body.error).toMatchObject({
    code: "private_address",
    message: expect.stringContaining("ROWCALL_ALLOW_HOSTS"),
  });
});
