import { Webhook } from "standardwebhooks";
import { startSite } from "../support/site";
import { expect, expectAccessible, test } from "./fixtures";

const fields = [{ name: "id", role: "key" }, { name: "title" }, { name: "price", type: "number" }];
const desks = (oak, pine) => [
  { id: "a", title: "Oak desk", price: oak },
  { id: "b", title: "Pine desk", price: pine },
];

let site;
test.beforeEach(async () => (site = await startSite(() => "ok")));
test.afterEach(() => site.close());

async function robotWithHistory(api, name) {
  const robot = await api.post("/robots", { name, source: { type: "push" }, fields });
  await api.run(robot.id, desks(200, 100));
  await api.run(robot.id, desks(150, 99));
  return robot;
}

test("sets up 'price dropped 10%' with a mapping, sees it fail, and replays it", async ({ page, api }) => {
  const robot = await robotWithHistory(api, "Trigger desks");
  await page.goto(`/robots/${robot.id}/triggers`);
  await page.getByRole("link", { name: "New trigger" }).click();
  await expect(page.getByRole("group", { name: "Body preview" })).toContainText("Oak desk");
  await page.getByLabel("Trigger name").fill("Price drops");
  await page.getByLabel("Address").fill("not an address");

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.getByRole("link", { name: "Dashboards" }).click();
  expect(await asked).toContain("have not been saved");

  await page.getByRole("button", { name: "Add condition" }).click();
  const condition = page.getByRole("group", { name: "Condition 1" });
  await condition.getByLabel("Test").selectOption("droppedByPercent");
  await condition.getByLabel("Value", { exact: true }).fill("10");
  await page.getByLabel("Send", { exact: true }).selectOption("row");
  for (const [index, [to, from]] of [
    ["product.price", "price"],
    ["product.was", "old-price"],
    ["kind", "@change"],
  ].entries()) {
    await page.getByRole("button", { name: "Add mapping" }).click();
    const entry = page.getByRole("group", { name: `Mapping ${index + 1}` });
    await entry.getByLabel("Source").selectOption(from);
    await entry.getByLabel("Name").fill(to);
  }
  const preview = page.getByRole("group", { name: "Body preview" });
  await expect(preview).toHaveText(
    JSON.stringify({ product: { price: 150, was: 200 }, kind: "Changed" }, null, 2),
  );
  await expect(page.getByText("1 row in 1 of the last 2 runs.")).toBeVisible();

  await page.getByRole("button", { name: "Create trigger" }).click();
  await expect(page.getByLabel("Address")).toHaveAccessibleDescription(/starts with http/);
  await expect(page.getByLabel("Address")).toBeFocused();
  await page.getByLabel("Address").fill(`${site.url}/hook`);
  await page.getByRole("button", { name: "Send test" }).click();
  await expect(page.getByText("The test arrived")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create trigger" }).click();
  const secret = await page.getByRole("group", { name: "Signing secret" }).textContent();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText("where price dropped by at least 10%")).toBeVisible();
  await expectAccessible(page);

  // With an hour's Retry-After, only the replay can make the second attempt.
  site.serve("/hook", { status: 503, headers: { "retry-after": "3600" }, body: "Closed for repairs" });
  await api.run(robot.id, desks(135, 95));
  await page.getByRole("link", { name: "Log", exact: true }).click();
  await expect(page.getByRole("row", { name: /Retrying.*Price drops.*503/ })).toBeVisible();
  await page.getByRole("link", { name: "Changed: Oak desk" }).click();
  const sheet = page.getByRole("dialog");
  await expect(sheet).toContainText("Closed for repairs");
  await expectAccessible(page);
  site.serve("/hook", "ok");
  await sheet.getByRole("button", { name: "Replay" }).click();
  await expect(sheet.getByText("Delivered")).toBeVisible();

  const [, failed, replayed] = site.requests;
  expect(site.requests).toHaveLength(3);
  expect(replayed.headers["webhook-id"]).toBe(failed.headers["webhook-id"]);
  expect(new Webhook(secret).verify(replayed.body, replayed.headers)).toEqual({
    product: { price: 135, was: 150 },
    kind: "Changed",
  });
});

test("saves a destination, sends to it, and reads the robot's feed", async ({ page, api }) => {
  const robot = await robotWithHistory(api, "Destination desks");
  await page.goto("/settings/destinations");
  await expect(async () => {
    await page.getByRole("button", { name: "Add destination" }).click();
    await expect(page.getByRole("dialog")).toBeVisible({ timeout: 1000 });
  }).toPass();
  await page.getByLabel("Name", { exact: true }).fill("Buyers");
  await page.getByLabel("Address").fill(`${site.url}/services/hidden-hook-path`);
  await page.getByRole("button", { name: "Save destination" }).click();
  await expect(page.getByRole("row", { name: /Buyers/ })).toBeVisible();
  expect(await page.reload().then((response) => response.text())).not.toContain("hidden-hook-path");
  await expectAccessible(page);

  await page.goto(`/robots/${robot.id}/triggers/new`);
  await expect(page.getByRole("group", { name: "Body preview" })).toBeVisible();
  await page.getByLabel("Trigger name").fill("To buyers");
  await page.getByLabel("Channel").selectOption({ label: "Buyers (Slack)" });
  await page.getByRole("button", { name: "Create trigger" }).click();
  await page.getByRole("button", { name: "Create feed" }).click();
  await api.run(robot.id, desks(150, 80));
  await expect.poll(() => site.requests[0]?.body).toContain("price: 99 → 80");
  const feed = await fetch(await page.getByRole("group", { name: "Feed address" }).textContent());
  expect(await feed.text()).toContain("<title>Changed: Pine desk</title>");
});
