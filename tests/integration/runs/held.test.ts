import { expect, test } from "vitest";
import { useInstance } from "../../support/instance";
import { brief, counts, products, watch } from "../../support/watch";

useInstance();

async function withBaseline(options) {
  const robot = await watch(options);
  robot.show(products(12));
  await robot.run();
  return robot;
}

test("a run that shrinks by more than half is held, and fires once on accept", async () => {
  const robot = await withBaseline();
  robot.show(products(5));
  const held = await robot.run();
  expect(held).toMatchObject({
    status: "held",
    holdReason: expect.stringContaining("fewer than half"),
    counts: counts(0, 0, 5, 7),
  });
  expect(await robot.rows(held, "change=Deleted")).toHaveLength(7);
  expect(await robot.sent()).toEqual([]);

  const answers = await Promise.all([1, 2, 3].map(() => robot.api.post(`/runs/${held.id}/accept`)));
  expect(answers.map(({ status }) => status)).toEqual(["succeeded", "succeeded", "succeeded"]);
  expect(await robot.sent()).toHaveLength(7);
  expect((await robot.run()).counts).toEqual(counts(0, 0, 5, 0));
});

test("exactly half, or a small baseline, is not held", async () => {
  const robot = await withBaseline();
  for (const count of [6, 1]) {
    robot.show(products(count));
    expect((await robot.run()).status).toBe("succeeded");
  }
});

test("a discarded or overtaken run never counts", async () => {
  const robot = await withBaseline();
  robot.show(products(2));
  const discarded = await robot.api.post(`/runs/${(await robot.run()).id}/discard`);
  expect(discarded.status).toBe("discarded");
  const overtaken = await robot.run();
  robot.show(products(12));
  expect((await robot.run()).counts).toEqual(counts(0, 0, 12, 0));
  expect((await robot.api.get(`/runs/${overtaken.id}`)).status).toBe("discarded");
  expect((await robot.api.send("POST", `/runs/${overtaken.id}/accept`)).status).toBe(409);
  expect(await robot.sent()).toEqual([]);
});

test("the third run in a row with the same few rows is accepted by itself", async () => {
  const robot = await withBaseline();
  const statuses = [];
  for (const rows of [products(3), products(4), products(4).reverse(), products(4)]) {
    robot.show(rows);
    statuses.push((await robot.run()).status);
  }
  expect(statuses).toEqual(["held", "held", "held", "succeeded"]);
  expect(await robot.sent()).toHaveLength(8);
});

test("no rows, or an emptied field, stay held however often they come", async () => {
  const robot = await withBaseline();
  for (const [rows, reason] of [
    [[], /matched nothing/],
    [products(12, () => ({ price: "" })), /"price"/],
  ]) {
    robot.show(rows);
    for (let time = 0; time < 3; time++)
      expect(await robot.run()).toMatchObject({ status: "held", holdReason: expect.stringMatching(reason) });
  }
});

test("a list that says it is empty deletes its rows", async () => {
  const robot = await watch({ source: { emptySelector: ".none" } });
  robot.show(products(1));
  await robot.run();
  robot.site.serve("/list", '<p class="none">No results</p>');
  expect((await robot.run()).status).toBe("succeeded");
  expect(brief(await robot.sent())).toEqual(["Deleted p0"]);
});

test("holding can be switched off", async () => {
  const robot = await withBaseline({ holdSuspectRuns: false });
  robot.show([]);
  expect(await robot.run()).toMatchObject({ status: "succeeded", counts: counts(0, 0, 0, 12) });
});

test("a run under way when a held one is accepted compares with the new baseline", async () => {
  const robot = await withBaseline();
  robot.show(products(5));
  const held = await robot.run();
  robot.site.serve("/list", async () => {
    await robot.api.post(`/runs/${held.id}/accept`);
    robot.show(products(6));
    return "<li><b>stale</b></li>";
  });
  expect(await robot.run()).toMatchObject({ status: "succeeded", counts: counts(1, 0, 5, 0) });
});
