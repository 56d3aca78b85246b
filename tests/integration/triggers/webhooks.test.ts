import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { db } from "@/lib/services/kernel/runtime";
import { newTeam, useInstance } from "../../support/instance";
import { advance, desk, drain, scene, stopClock } from "./scene";

useInstance({ runner: false });

const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

test("per row, the body is exactly the mapped object, signed, whatever the text holds", async () => {
  const { addTrigger, run, requests } = await scene({ oldValuePrefix: "previous-" });
  const { secret } = await addTrigger({
    on: ["Changed"],
    when: [{ field: "price", op: "droppedByPercent", value: 10 }],
    per: "row",
    mapping: [
      { to: "product.price", from: "price" },
      { to: "product.was", from: "previous-price" },
      { to: "kind", from: "@change" },
      { to: "shop", value: "desks" },
      { to: "title", from: "title" },
      { to: "text", template: "{{ title }} is now {{ price }}" },
    ],
  });
  const title = 'A "big"\n\\ 価格 <b>';
  await run([desk(100, "a", title), desk(100, "b")]);
  await run([desk(90, "a", title), desk(91, "b"), desk(1, "c")]);
  expect(requests().map((request) => verify(secret, request))).toEqual([
    { product: { price: 90, was: 100 }, kind: "Changed", shop: "desks", title, text: `${title} is now 90` },
  ]);
});

test("per run, rows go out as exported; a first run and a run without changes send nothing", async () => {
  const { addTrigger, run, bodies, robot } = await scene();
  await addTrigger();
  await addTrigger({ onFirstRun: true }, "/first");
  await run([desk(10), desk(5, "b")]);
  const second = await run([desk(12), desk(7, "c")]);
  await run([desk(7, "c"), desk(12)]);
  expect(bodies("/first").map(({ data }) => data.rows.length)).toEqual([2, 3]);
  expect(bodies()).toEqual([
    {
      type: "rows.changed",
      timestamp: expect.stringMatching(/Z$/),
      data: {
        robot: { id: robot.id, name: "Desks" },
        run: { id: second.id, number: 2, url: expect.stringContaining(`/runs/${second.id}`) },
        counts: { created: 1, changed: 1, existed: 0, deleted: 1 },
        part: 1,
        parts: 1,
        rows: [
          { ...desk(12), "@change": "Changed", "old-title": "Oak desk", "old-price": 10 },
          { ...desk(7, "c"), "@change": "Created", "old-title": null, "old-price": null },
          { ...desk(5, "b"), "@change": "Deleted", "old-title": "Oak desk", "old-price": 5 },
        ],
      },
    },
  ]);
});

test("a held run sends nothing until it is accepted, and then once", async () => {
  const { addTrigger, run, bodies, api } = await scene();
  await addTrigger();
  await run(Array.from({ length: 10 }, (_, id) => desk(1, `${id}`)));
  const held = await run([desk(1, "0")]);
  expect([held.status, bodies()]).toEqual(["held", []]);
  await api.post(`/runs/${held.id}/accept`);
  await api.send("POST", `/runs/${held.id}/accept`);
  await drain();
  expect(bodies().map(({ data }) => data.rows.length)).toEqual([9]);
});

test("method, form encoding and secret headers are sent, and no secret is shown, logged or stored in the clear", async () => {
  const { addTrigger, run, requests, api, site, robot, log } = await scene();
  site.serve("/hook/private-path-token", ({ headers, path }) => ({
    status: 400,
    json: { ...headers, path },
  }));
  await api.put("/secrets/KEY", { value: "team-secret-value" });
  const headers = { Authorization: "Bearer {{secrets.KEY}}", "X-Own": "literal-header-value" };
  const channel = {
    type: "webhook",
    url: `${site.url}/hook/private-path-token`,
    method: "PUT",
    encoding: "form",
    headers,
  };
  const {
    id,
    secret,
    channel: masked,
  } = await addTrigger({ channel, per: "row", mapping: [{ to: "a.b", from: "price" }] });
  await api.patch(`/triggers/${id}`, { channel: masked });
  await run([]);
  await run([desk(3)]);

  const [request] = requests("/hook/private-path-token");
  expect(request).toMatchObject({
    method: "PUT",
    body: "a%5Bb%5D=3",
    headers: { authorization: "Bearer team-secret-value", "x-own": "literal-header-value" },
  });
  const signedAt = new Date(request.headers["webhook-timestamp"] * 1000);
  expect(request.headers["webhook-signature"]).toBe(
    new Webhook(secret).sign(request.headers["webhook-id"], signedAt, request.body),
  );
  const detail = await api.get(`/deliveries/${(await log())[0].id}`);
  expect(detail.attempts).toMatchObject([{ status: 400, body: "a%5Bb%5D=3" }]);
  const shown = [
    detail,
    await api.get(`/robots/${robot.id}/triggers`),
    await api.get("/audit"),
    await db().trigger.findMany(),
  ];
  expect(JSON.stringify(shown)).not.toMatch(
    /private-path-token|team-secret-value|literal-header-value|whsec_/,
  );
});

test("after a rotation both secrets verify for a day, then only the new one", async () => {
  stopClock();
  const { addTrigger, api, requests } = await scene();
  const { id, secret: old } = await addTrigger();
  const { secret } = await api.post(`/triggers/${id}/secret/rotate`);
  advance(23 * 3_600_000);
  await api.post(`/triggers/${id}/test`);
  expect(verify(old, requests()[0])).toEqual(verify(secret, requests()[0]));
  advance(3_600_001);
  await api.post(`/triggers/${id}/test`);
  expect(verify(secret, requests()[1]).data.test).toBe(true);
  expect(() => verify(old, requests()[1])).toThrow("signature");
});

test.each([
  [{ channel: { type: "webhook", url: "ftp://hooks.example" } }, "channel.url", "http://"],
  [{ channel: { type: "webhook", url: "{{secrets.NONE}}" } }, "channel.url", "no secret named NONE"],
  [{ channel: { type: "slack", url: "https://hooks.example/••••" } }, "channel.url", "in full"],
  [
    { channel: { type: "webhook", url: "https://hooks.example", headers: { "Webhook-Id": "1" } } },
    "channel.headers",
    "itself",
  ],
  [{ channel: { type: "email", to: ["a@example.com"] } }, "channel.to", "ROWCALL_SMTP_URL"],
  [{ channel: { type: "slack", url: "https://hooks.example/a" }, per: "row" }, "per", "one summary"],
  [{ when: [{ field: "price", op: "droppedBy", value: "much" }] }, "when.0.value", "number"],
  [{ mapping: [{ to: "a", from: "cost" }] }, "mapping.0.from", '"cost"'],
])("%j is refused", async (settings, path, words) => {
  const { api, robot, site } = await scene();
  const { status, body } = await api.send("POST", `/robots/${robot.id}/triggers`, {
    channel: { type: "webhook", url: site.url },
    ...settings,
  });
  expect([status, body.error.issues]).toEqual([400, [{ path, message: expect.stringContaining(words) }]]);
});

test("another team finds neither triggers, deliveries nor destinations", async () => {
  const [ours, theirs] = [await scene(), await scene()];
  const trigger = await ours.addTrigger({ onFirstRun: true });
  const destination = await ours.api.post("/destinations", {
    name: "Ours",
    channel: { type: "slack", url: ours.site.url },
  });
  await ours.run([desk(1)]);
  const [delivery] = await ours.log();
  const own = `/robots/${theirs.robot.id}/triggers`;
  for (const [method, path, body] of [
    ["GET", `/triggers/${trigger.id}/secret`],
    ["PATCH", `/triggers/${trigger.id}`, { paused: true }],
    ["GET", `/deliveries?triggerId=${trigger.id}`],
    ["POST", `/deliveries/${delivery.id}/replay`],
    ["DELETE", `/destinations/${destination.id}`],
    ["POST", own, { channel: { type: "saved", destinationId: destination.id } }],
    ["POST", `${own}/test`, { triggerId: trigger.id, channel: trigger.channel }],
  ])
    expect([path, (await theirs.api.send(method, path, body)).status]).toEqual([path, 404]);
  expect((await (await newTeam()).api.get("/deliveries")).deliveries).toEqual([]);
});

test("an address kept in a secret is not logged, even when the receiver echoes only its path", async () => {
  const { addTrigger, api, site } = await scene();
  await api.put("/secrets/HOOK", {
    value: site.serve("/hidden-hook-path", ({ path }) => `Cannot POST ${path}`),
  });
  const { id } = await addTrigger({ channel: { type: "webhook", url: "{{secrets.HOOK}}" } });
  expect(await api.post(`/triggers/${id}/test`)).toMatchObject({ answer: "Cannot POST ••••" });
});
