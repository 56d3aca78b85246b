import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { freePort, startProduct } from "../../support/product";
import { startSite } from "../../support/site";
import { watchedList } from "../../support/watched-list";
import { EVENT_KEY, SIGNING_KEY } from "./stand-in";

const program = which.sync("inngest", { nothrow: true });

describe.skipIf(!program)("on a real Inngest server", { timeout: 240_000 }, () => {
  let port, product, api, site;
  const cleanups = [];
  const eventually = (read) => expect.poll(read, { timeout: 150_000, interval: 500 });
  const statusOf = (run) => async () => (await api.get(`/runs/${run.id}`)).status;
  const robotAt = (url, source?, rest?) =>
    api.post("/robots", {
      name: url,
      source: { type: "html", urls: [url], row: "p", ...source },
      fields: [{ name: "title", role: "key" }],
      ...rest,
    });

  async function newList() {
    const list = await watchedList(api);
    cleanups.push(list.site.close);
    return list;
  }

  function startServer() {
    const flags = { host: "127.0.0.1", port, "event-key": EVENT_KEY, "signing-key": SIGNING_KEY };
    const server = spawn(
      program,
      ["start", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)],
      {
        cwd: product.env.ROWCALL_DATA_DIR,
        env: { ...process.env, DO_NOT_TRACK: "1" },
        stdio: "ignore",
      },
    );
    const exited = once(server, "exit");
    cleanups.unshift(() => server.kill("SIGKILL") && exited);
  }

  beforeAll(async () => {
    port = await freePort();
    const keys = { INNGEST_EVENT_KEY: EVENT_KEY, INNGEST_SIGNING_KEY: SIGNING_KEY };
    product = await startProduct({ ...keys, INNGEST_BASE_URL: `http://127.0.0.1:${port}` });
    site = await startSite();
    cleanups.push(product.stop, site.close);
    api = await product.api("Analysts");
  });
  afterAll(async () => {
    for (const cleanup of cleanups) await cleanup();
  });

  test("a run that was queued before the server started goes ahead", async () => {
    const robot = await robotAt(site.serve("/early", "<p>Oak desk"));
    const run = await api.post(`/robots/${robot.id}/runs`);
    startServer();
    await eventually(statusOf(run)).toBe("succeeded");
  });

  test.concurrent("a change is sent, and sent again after a failure", async () => {
    const list = await newList();
    let attempts = 0;
    list.site.serve("/hook", () => ({ status: ++attempts === 1 ? 500 : 204 }));
    list.serve(list.priced(12));
    expect((await api.run(list.id)).counts.changed).toBe(1);
    await eventually(list.alerts).toEqual([
      [10, 12],
      [10, 12],
    ]);
  });

  test.concurrent("a schedule starts a run", async () => {
    const robot = await robotAt(site.serve("/due", "<p>Oak desk"), {}, { schedule: { cron: "* * * * *" } });
    await eventually(async () => (await api.get(`/robots/${robot.id}/runs`)).runs.at(-1)).toMatchObject({
      cause: "schedule",
      status: "succeeded",
    });
  });

  test.concurrent("a cancelled run makes way for the next", async () => {
    const list = await newList();
    const { run } = await list.startStalledRun();
    await api.post(`/runs/${run.id}/cancel`);
    list.serve(list.priced(11));
    expect(await api.run(list.id)).toMatchObject({ status: "succeeded", counts: { changed: 1 } });
    expect(await statusOf(run)()).toBe("cancelled");
  });

  test.concurrent("pushes run in the order that they came in", async () => {
    const fields = [{ name: "id", role: "key" }, { name: "price" }];
    const { id } = await api.post("/robots", { name: "Pushed", source: { type: "push" }, fields });
    const runs = [];
    for (let price = 0; price < 5; price++)
      runs.push(await api.post(`/robots/${id}/runs`, { rows: [{ id: 1, price }] }));
    await eventually(statusOf(runs[4])).toBe("succeeded");
    expect((await api.get(`/runs/${runs[4].id}/rows`)).rows).toMatchObject([{ price: 4, "old-price": 3 }]);
  });

  test.concurrent("a crawl that outlasts one step reads each page once", async () => {
    const slow = await startSite(async ({ url }) => {
      await sleep(10_000);
      const page = Number(url.pathname.slice(1));
      return `<p>Desk ${page}</p>${page < 6 ? `<a href="/${page + 1}">Next</a>` : ""}`;
    });
    cleanups.push(slow.close);
    const robot = await robotAt(`${slow.url}/1`, { next: "a" });
    expect(await api.run(robot.id)).toMatchObject({ status: "succeeded", counts: { created: 6 } });
    expect(slow.requests).toHaveLength(6);
  });
});
