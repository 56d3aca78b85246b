import { expect, it } from "vitest";
import { adviseOn } from "@/lib/detect/advice";
import { items } from "./pages";

const fields = [
  { name: "link", type: "url", role: "key" },
  { name: "title", role: "value" },
  { name: "price", role: "value" },
];
const rows = (link = (id) => `/p/${id}`) =>
  items(10).map(({ id, title, price }) => [`https://shop.example${link(id)}`, title, price]);
const quiet = { paired: 10, changedCount: 0, createdCount: 0, changed: [], created: [], deleted: [] };
const changing = (count) => ({
  ...quiet,
  changedCount: count,
  changed: Array(count).fill({ changedColumns: [2] }),
});
const churning = (link) =>
  [1, 2, 3].map((run) => ({
    ...quiet,
    paired: 0,
    createdCount: 10,
    deleted: rows((id) => link(id, run)),
    created: rows((id) => link(id, run + 1)),
  }));

it("offers to carry a field that changes in nearly every row of nearly every run", () => {
  const [advice, ...others] = adviseOn(fields, [10, 9, 10, 0, 10].map(changing), rows());
  expect(others).toEqual([]);
  expect(advice.reason).toContain("4 of the last 5 runs");
  expect(advice.fields.map(({ role }) => role)).toEqual(["key", "value", "carried"]);
});

it.each([
  ["one sale", [0, 10, 0, 10].map(changing)],
  ["a few changes in each run", [3, 2, 4, 3].map(changing)],
  ["a short history", [10, 10].map(changing)],
  [
    "rows that really come and go",
    [1, 2, 3].map(() => ({
      ...quiet,
      paired: 0,
      createdCount: 5,
      deleted: rows().slice(0, 5),
      created: rows().slice(5),
    })),
  ],
])("says nothing about %s", (_, runs) => expect(adviseOn(fields, runs, rows())).toEqual([]));

it("offers to ignore the parameter that makes a link churn", () => {
  const link = (id, run) => `/p?id=${id}&visit=${run}`;
  const [advice] = adviseOn(
    fields,
    churning(link),
    rows((id) => link(id, 4)),
  );
  expect(advice.fields[0]).toEqual({ ...fields[0], dropParams: ["visit"] });
});

it.each([(id, run) => `/${run}/p/${id}`, (id, run) => `/p?token=${run}-${id}`])(
  "offers another key when no parameter can be spared",
  (link) => {
    const [advice] = adviseOn(
      fields,
      churning(link),
      rows((id) => link(id, 4)),
    );
    expect(advice.action).toBe("Use “title” as the key");
    expect(advice.fields.map(({ role }) => role)).toEqual(["carried", "key", "value"]);
  },
);
