export const SHOP_FIELDS = [{ name: "sku", role: "key" }, { name: "title" }, { name: "price" }];

export const item = (sku, price, more = {}) => ({ sku, title: `Item ${sku}`, price, ...more });

/** A push robot, after one run for each list of rows. */
export async function robotWithRuns(api, lists, definition = {}) {
  const { id } = await api.post("/robots", {
    name: "Shop",
    source: { type: "push" },
    fields: SHOP_FIELDS,
    ...definition,
  });
  const runs = [];
  for (const rows of lists) runs.push(await api.run(id, rows));
  return { id, runs };
}

export async function rowIdOf(api, run, key) {
  const { rows } = await api.get(`/runs/${run.id}/results?change=Created,Changed,Existed,Deleted`);
  return rows.find(({ cells }) => cells.includes(key)).rowId;
}

export const dashboardWith = (api, ...contents) =>
  api.post("/dashboards", {
    name: "Board",
    widgets: contents.map((content) => ({ title: content.type, content })),
  });
