import { startSite } from "./site";

/** A robot with a webhook on a list of one row, which has had its first run at a price of 10. */
export async function watchedList(api) {
  const site = await startSite();
  const serve = (answer) => site.serve("/list", answer);
  const priced = (price) => ({ json: [{ id: "desk", price }] });
  const { id } = await api.post("/robots", {
    name: "Desks",
    source: { type: "json", urls: [serve(priced(10))], row: "$[*]" },
    fields: [{ name: "id", role: "key" }, { name: "price" }],
  });
  const channel = { type: "webhook", url: site.serve("/hook", "") };
  await api.post(`/robots/${id}/triggers`, { name: "Prices", channel, per: "row" });
  await api.run(id);
  return {
    id,
    site,
    serve,
    priced,
    /** The old and new price of each message so far. */
    alerts: () =>
      site.requests
        .filter(({ path }) => path === "/hook")
        .map(({ body }) => [JSON.parse(body)["old-price"], JSON.parse(body).price]),
    /** Starts a run, and returns once the site has its request. `answer` lets the site reply. */
    async startStalledRun() {
      let answer;
      const asked = new Promise((resolve) => serve(() => new Promise((reply) => resolve((answer = reply)))));
      const run = await api.post(`/robots/${id}/runs`);
      await asked;
      return { run, answer };
    },
  };
}
