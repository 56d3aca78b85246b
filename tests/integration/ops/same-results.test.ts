import { expect, test } from "vitest";
import { newTeam, useInstance } from "../../support/instance";

useInstance({ runner: false });

const NAMES = [
  "apple",
  "Banana",
  "100% wool",
  "100 wool",
  "a_b",
  "axb",
  "C:\\desks",
  "Éclair",
  "zebra",
  "価格",
];
const robot = (name) => ({ name, source: { type: "push" }, fields: [{ name: "id" }] });

test("robots sort and search alike on both databases", async () => {
  const { api } = await newTeam();
  for (const name of NAMES) await api.post("/robots", robot(name));
  const found = async (search) =>
    (await api.get(`/robots?${new URLSearchParams({ search })}`)).robots.map(({ name }) => name);

  expect(await found("")).toEqual([
    "100 wool",
    "100% wool",
    "a_b",
    "apple",
    "axb",
    "Banana",
    "C:\\desks",
    "zebra",
    "Éclair",
    "価格",
  ]);
  for (const [search, name] of [
    ["BANANA", "Banana"],
    ["éCL", "Éclair"],
    ["0%", "100% wool"],
    ["a_", "a_b"],
    ["\\", "C:\\desks"],
    ["格", "価格"],
  ])
    expect(await found(search), search).toEqual([name]);
});

test.each(["\0", "\ud800"])("%j in what a user types is never a server error", async (odd) => {
  const { api } = await newTeam();
  const { id } = await api.post("/robots", robot("Desks"));
  const [text, query] = [`a${odd}b`, encodeURIComponent(`a${odd.toWellFormed()}b`)];
  const channel = { type: "webhook", url: "http://127.0.0.1/hook" };
  for (const [method, path, body] of [
    ["POST", "/robots", robot(text)],
    ["POST", "/robots", { ...robot("Tagged"), tags: [text] }],
    ["POST", "/robots", { ...robot("Fields"), fields: [{ name: text }] }],
    ["POST", `/robots/${id}/triggers`, { name: text, channel }],
    ["POST", "/destinations", { name: text, channel }],
    ["POST", "/dashboards", { name: text }],
    ["POST", "/keys", { name: text, access: "read" }],
    ["GET", `/robots?search=${query}`],
    ["GET", `/robots?tag=${query}`],
    ["GET", `/robots/${query}`],
    ["GET", `/deliveries?cursor=${query}`],
    ["GET", `/deliveries?triggerId=${query}`],
    ["GET", `/health-events?robotId=${query}`],
  ])
    expect
      .soft((await api.send(method, path, body)).status, `${method} ${path} ${JSON.stringify(body)}`)
      .toBeLessThan(500);
});
