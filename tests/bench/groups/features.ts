import { strict as assert } from "node:assert";
import { join } from "node:path";
import { startProduct } from "../../support/product";
import { startSite } from "../../support/site";
import { watchCatalogue } from "../support/catalogue";
import { elapsed, medianElapsed } from "../support/measure";
import { generatedPage } from "../support/pages";
import { withProduct } from "../support/product";
import type { Benchmark, Figure } from "../support/types";

/** Plain timings, on a page of `pageRows` rows and a robot of `robotRows`. Whatever is cached is timed cold. */
async function features(
  { api, cli, env, kill },
  site,
  pageRows: number,
  robotRows: number,
): Promise<Figure[]> {
  const { row, fields, body } = generatedPage(pageRows);
  const url = site.serve("/shop", body(0));
  const times: Record<string, number> = {};
  times.detection = await medianElapsed(async (round) => {
    assert.equal((await api.post("/detect", { url: `${url}?${round}` })).candidates[0].count, pageRows);
  }, 5);
  const draft = { name: "Shop", source: { type: "html", urls: [url], row }, fields };
  times.preview = await medianElapsed(() => api.post("/preview", draft), 5);

  const catalogue = await watchCatalogue(api, site, robotRows);
  const [robotId, first] = [catalogue.id, catalogue.latest()];
  for (let round = 0; round < 5; round++) await catalogue.runChanged();
  const latest = catalogue.latest();
  const widgets = [
    { type: "table", robotId, columns: ["title", "price"] },
    { type: "counter", robotId, measure: "average", field: "reviews" },
    { type: "movers", robotId, field: "reviews", labelField: "title" },
    { type: "feed" },
    { type: "changes" },
  ].map((content) => ({ title: content.type, content }));
  const dashboard = await api.post("/dashboards", { name: "Board", widgets });
  times.dashboard = await elapsed(() => api.get(`/dashboards/${dashboard.id}/data`));

  const { rows } = await api.get(`/runs/${latest.id}/results?change=Changed&limit=5`);
  times["row history"] = await medianElapsed(
    (at) => api.get(`/robots/${robotId}/rows/${rows[at].rowId}/timeline`),
    5,
  );
  times["comparing runs"] = await elapsed(() => api.get(`/runs/${latest.id}/compare/${first.id}`));
  times.backup = await elapsed(() => cli("backup", join(env.ROWCALL_DATA_DIR, "backup")));

  await kill("SIGTERM");
  let restarted;
  times["start-up"] = await elapsed(async () => (restarted = await startProduct(env)));
  await restarted.stop();
  return Object.entries(times).map(([of, ours]) => ({ of, unit: "ms", ours }));
}

export const benchmarks: Benchmark[] = Object.entries({ small: [22, 1000], large: [1000, 100_000] }).map(
  ([size, [pageRows, robotRows]]) => ({
    name: `features-${size}`,
    async run() {
      const site = await startSite();
      return withProduct((product) => features(product, site, pageRows, robotRows)).finally(site.close);
    },
  }),
);
