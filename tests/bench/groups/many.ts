import { strict as assert } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import pMap from "p-map";
import { startSite } from "../../support/site";
import { medianElapsed } from "../support/measure";
import { generatedPage } from "../support/pages";
import { AT_ONCE, memoryOf, withProduct } from "../support/product";
import { within } from "../support/report";
import type { Benchmark, Result } from "../support/types";

const { row, fields, body } = generatedPage(22);

/** A site whose list changes each time that it is read, and the function that adds a robot for it. */
async function withShop(work: (product, addRobot) => Promise<Result[]>): Promise<Result[]> {
  let version = 0;
  const site = await startSite(() => body(version++));
  const robot = (name: string, browser = false) => ({
    name,
    source: { type: "html", urls: [site.url], row, browser },
    fields,
  });
  return withProduct((product) =>
    work(product, (name, browser, api = product.api) => api.post("/robots", robot(name, browser))),
  ).finally(site.close);
}

const times = (count: number, work: (index: number) => unknown, concurrency = 1) =>
  pMap(Array.from({ length: count }), (_, index) => work(index), { concurrency });

const run = async (api, { id }) => assert.equal((await api.run(id)).status, "succeeded");

/** Each thousand runs uses a new key, to stay within a key's calls a minute. */
async function manyRuns({ newClient, pid, page }, addRobot): Promise<Result[]> {
  // Upkeep starts a job thread after half a minute.
  await sleep(35_000);
  const results = [within(1, "idle memory", memoryOf(pid, "now"), "limit", 300, "MB")];
  const [young, old] = [await addRobot("Young"), await addRobot("Old")];
  const memory: number[] = [];
  await times(10, async () => {
    const api = await newClient();
    await run(api, young);
    await times(1000, () => run(api, old));
    memory.push(memoryOf(pid, "now"));
  });
  results.push(within(1.25, "memory after 10,000", memory[9], "after 2,000", memory[1], "MB"));
  for (const [name, path] of Object.entries({ "results page": "", "runs page": "/runs" })) {
    const time = ({ id, name }) => medianElapsed(() => page(`/robots/${id}${path}`, name));
    await time(young);
    results.push(within(3, name, await time(old), "10 runs", await time(young)));
  }
  return results;
}

async function browserRuns({ api, pid }, addRobot): Promise<Result[]> {
  const robot = await addRobot("Rendered", true);
  await times(100, () => run(api, robot));
  const early = memoryOf(pid, "now");
  await times(200, () => run(api, robot));
  return [within(1.25, "memory after 300", memoryOf(pid, "now"), "after 100", early, "MB")];
}

async function manyRobots({ newClient, page }, addRobot): Promise<Result[]> {
  const grow = async (count: number): Promise<void> => {
    const api = await newClient();
    const addAndRun = async (index: number) => {
      const robot = await addRobot(`Shop ${index}`, false, api);
      await times(2, () => run(api, robot));
    };
    await times(count, addAndRun, AT_ONCE);
  };
  const time = async () => [
    await medianElapsed(() => page("/", "Shop"), 41),
    await medianElapsed(() => page("/robots", "Shop"), 41),
  ];
  await grow(50);
  const few = await time();
  await times(5, () => grow(990));
  const many = await time();
  return ["home page", "robots page"].map((name, at) => within(3, name, many[at], "50 robots", few[at]));
}

export const benchmarks: Benchmark[] = [
  { name: "10000-runs", run: () => withShop(manyRuns) },
  { name: "300-browser-runs", run: () => withShop(browserRuns) },
  { name: "5000-robots", run: () => withShop(manyRobots) },
];
