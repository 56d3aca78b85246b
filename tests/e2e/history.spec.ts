import { item, robotWithRuns } from "../support/boards";
import { expect, expectAccessible, test } from "./fixtures";

test("a click on a row tells its history, and any two runs can be compared", async ({ page, api }) => {
  const [b, c] = [item("b", 1), item("c", 1)];
  const { id } = await robotWithRuns(
    api,
    [[item("a", 10), b], [item("a", 12), b], [b], [item("a", 9), b, c]],
    { name: "History shop" },
  );
  await page.goto(`/robots/${id}`, { waitUntil: "networkidle" });
  await page.getByRole("cell", { name: "Item a" }).click();
  const sheet = page.getByRole("dialog", { name: "Item a" });
  await expect(sheet.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toHaveText([
    /Back again/,
    /Deleted/,
    /Changed.*price1012/,
    /First seen/,
  ]);
  const chart = sheet.getByRole("slider", { name: "price over time" });
  await expect(chart).toHaveAttribute("aria-valuetext", "price: 9");
  await chart.press("Home");
  await chart.press("ArrowRight");
  await expect(chart).toHaveAttribute("aria-valuetext", "price: 12");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(page.locator("tbody tr")).toHaveText([/Created.*Item a/, /Created.*Item c/]);
  await page.getByRole("button", { name: /^From Run 3/ }).click();
  await page.getByRole("textbox", { name: "Run number" }).fill("1");
  await page.getByRole("button", { name: /^Run 1/ }).click();
  await expect(page.locator("tbody tr")).toHaveText([/Created.*Item c/, /Changed.*was 10, now 9/]);
  await expectAccessible(page);
});

test("Home shows a change as it happens, until it is marked as seen, and what needs attention", async ({
  page,
  api,
}) => {
  const { id } = await robotWithRuns(api, [[item("home", 10)]], { name: "Home shop" });
  await page.goto("/");
  await api.run(id, [item("home", 11)]);
  await expect(page.getByText(/Item home.*price 1011/)).toBeVisible();
  await api.run(id, [item("home", [])]);
  await expect(page.getByRole("link", { name: /Home shop.*Runs are failing/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Mark as seen" }).click();
  await expect(page.getByText("You are up to date")).toBeVisible();
  await page.getByRole("searchbox", { name: "Search robots" }).fill("home shop");
  await expect(page.locator("tbody tr")).toHaveText([/Home shop.*Failing/]);
});
