import { dashboardWith, item, robotWithRuns, SHOP_FIELDS } from "../support/boards";
import { expect, expectAccessible, test } from "./fixtures";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const widget = (page, name) => page.getByRole("region", { name, exact: true }).first();
const SIGNED_OUT = { storageState: { cookies: [], origins: [] } };

test("an editor builds a dashboard of every widget, arranges it and sizes it", async ({ page, api }) => {
  await robotWithRuns(
    api,
    [
      [item("a", 10), item("b", 80), item("gone", 1)],
      [item("a", 15), item("b", 80)],
    ],
    { name: "Built shop" },
  );
  await page.goto("/dashboards", { waitUntil: "networkidle" });
  await button(page, "New dashboard").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Built");
  await button(dialog, "Create dashboard").click();
  await expect(widget(page, "Latest changes")).toContainText("Item a");

  async function add(kind, title, configure = async () => {}) {
    await button(page, "Add widget").click();
    await dialog.getByRole("button", { name: new RegExp(`^${kind}`) }).click();
    await dialog.getByLabel("Robot", { exact: true }).and(page.locator("select")).waitFor();
    const search = dialog.getByLabel("Find a robot");
    await expect(dialog.getByRole("option").nth(1)).toBeAttached();
    if (await search.isVisible()) await search.fill("Built shop");
    await dialog.getByLabel("Robot", { exact: true }).selectOption({ label: "Built shop" });
    await dialog.getByLabel("Title", { exact: true }).fill(title);
    await configure();
    await button(dialog, "Add").click();
    return widget(page, title);
  }
  const table = await add("Table", "Cheap", async () => {
    await dialog.getByLabel("sku", { exact: true }).uncheck();
    await button(dialog, "Add filter").click();
    await dialog.getByLabel("Field of filter 1").selectOption("price");
    await dialog.getByLabel("Test of filter 1").selectOption("below");
    await dialog.getByLabel("Value of filter 1").fill("50");
    await expect(dialog.locator("tbody tr")).toHaveCount(1);
    await expectAccessible(page);
  });
  await expect(table.getByRole("columnheader")).toHaveText(["Change", "title", "price"]);
  await table.getByRole("radio", { name: "Deleted 1" }).check();
  await expect(table.locator("tbody tr")).toHaveText([/Item gone/]);
  await expect(await add("Biggest movers", "Movers")).toContainText("+50%");
  await expect((await add("Number over time", "Prices")).getByRole("slider")).toHaveAttribute(
    "aria-valuetext",
    "Item a: 15, Item b: 80",
  );
  await expect(await add("Counter", "Items")).toContainText("2Number of rows");

  await button(page, "Options of Items").click();
  await button(page, "Edit").click();
  await dialog.getByLabel("Show").selectOption("sum");
  await dialog.getByLabel("Number", { exact: true }).selectOption("price");
  await button(dialog, "Save").click();
  await expect(widget(page, "Items")).toContainText("95Sum");

  await page.setViewportSize({ width: 1400, height: 2200 });
  await button(page, "Move Items").focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowLeft");
  const titles = page.locator("main h2");
  await expect(titles.first()).toHaveText("Items");
  await button(page, "Move Movers").dragTo(widget(page, "Latest changes"));
  await button(page, "Options of Items").click();
  await page.getByRole("radio", { name: "Full width" }).check();
  await page.keyboard.press("Escape");

  const order = ["Items", "Changes over time", "Movers", "Latest changes", "Robot health", "Cheap", "Prices"];
  await expect(async () => {
    const { widgets } = await (await page.request.get(`/api/v1${new URL(page.url()).pathname}`)).json();
    expect([widgets.map(({ title }) => title), widgets[0].width]).toEqual([order, "full"]);
  }).toPass({ timeout: 15_000 });
  await expect(titles).toHaveText(order);
  await expectAccessible(page);
});

test("a published link follows runs, leaks no hidden column, and goes dark when revoked", async ({
  page,
  api,
  browser,
}) => {
  const rows = (price) =>
    Array.from({ length: 12 }, (_, index) => item(`k${index}`, price, { margin: `canary ${price}` }));
  const { id: robotId } = await robotWithRuns(api, [rows(101)], {
    name: "Public shop",
    fields: [...SHOP_FIELDS, { name: "margin" }],
  });
  const { id } = await dashboardWith(api, { type: "table", robotId, columns: ["title", "price"] });
  await page.goto(`/dashboards/${id}`, { waitUntil: "networkidle" });
  await button(page, "Share").click();
  await page.getByLabel("Expires").selectOption("In a week");
  await button(page, "Publish").click();
  const link = await page.getByLabel("Published link", { exact: true }).innerText();
  await expectAccessible(page);

  const stranger = await (await browser.newContext(SIGNED_OUT)).newPage();
  const received = [];
  await stranger.route(
    (url) => !url.pathname.startsWith("/_next/"),
    async (route) => {
      const response = await route.fetch();
      received.push(await response.text());
      await route.fulfill({ response });
    },
  );
  await stranger.goto(link, { waitUntil: "networkidle" });
  await button(stranger, "Next page").click();
  await expect(stranger.locator("tbody tr")).toHaveText([/Item k10101/, /Item k11101/]);
  await api.run(robotId, rows(202));
  await expect(stranger.locator("tbody tr")).toHaveText([/Item k10202/, /Item k11202/]);
  await expectAccessible(stranger);
  expect(received.join()).toContain("Item k11");
  expect(received.join()).not.toMatch(new RegExp(`canary|"margin|Public shop|${robotId}|${id}`));

  await button(page, "Revoke").click();
  await expect(stranger.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  expect((await stranger.request.get(link)).status()).toBe(404);
  await stranger.unrouteAll({ behavior: "ignoreErrors" });
  await stranger.context().close();
});
