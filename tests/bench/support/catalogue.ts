import { strict as assert } from "node:assert";
import { elapsed } from "./measure";
import { generate, product, seeded } from "./rows";

const NAMES = Object.keys(product(0, seeded(0)));

/** A robot that reads a JSON list of `count` products, after its first run. The list has two versions, 2% apart. */
export async function watchCatalogue(api, site, count: number) {
  const editable = NAMES.filter((name) => name !== "id");
  const { texts, counts } = generate(count, { make: product, editable });
  // A response may hold 100 MB, so a long list comes as several pages.
  const versions = texts.map((text) => {
    const rows = JSON.parse(text);
    const pageCount = Math.ceil(count / 250_000);
    const size = Math.ceil(rows.length / pageCount);
    return Array.from({ length: pageCount }, (_, at) =>
      Buffer.from(JSON.stringify(rows.slice(at * size, (at + 1) * size))),
    );
  });
  let version = 0;
  const urls = versions[0].map((_, at) => site.serve(`/${count}/${at}.json`, () => versions[version][at]));
  const { id } = await api.post("/robots", {
    name: `Catalogue of ${count}`,
    source: { type: "json", urls, row: "$[*]" },
    fields: NAMES.map((name) => ({ name, role: name === "id" ? "key" : "value" })),
  });
  let latest;
  const run = async () => assert.equal((latest = await api.run(id)).status, "succeeded", latest.error);
  return {
    id,
    texts,
    counts,
    firstMs: await elapsed(run),
    latest: () => latest,
    run,
    /** Runs on the other version of the list. */
    async runChanged() {
      version = 1 - version;
      await run();
      const undone = { ...counts, created: counts.deleted, deleted: counts.created };
      assert.deepEqual(latest.counts, version ? counts : undone);
    },
  };
}
