import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { freePort, startProduct } from "../../support/product";
import { startSite } from "../../support/site";
import { EVENT_KEY, SIGNING_KEY } from "./stand-in";

const program = which.sync("inngest", { nothrow: true });

test.skipIf(!program)(
  "the main job runs on a real Inngest server, which starts late",
  { timeout: 240_000 },
  async () => {
    const port = String(await freePort());
    const keys = { INNGEST_EVENT_KEY: EVENT_KEY, INNGEST_SIGNING_KEY: SIGNING_KEY };
    const product = await startProduct({ ...keys, INNGEST_BASE_URL: `http://127.0.0.1:${port}` });
    const site = await startSite(() => "ok");
    onTestFinished(() => Promise.all([product.stop(), site.close()]));
    const eventually = (read) => expect.poll(read, { timeout: 100_000, interval: 500 });

    const api = await product.api("Analysts");
    const show = (price) => site.serve("/desks", `<p><b>Oak desk</b><i>${price}</i></p>`);
    const robot = await api.post("/robots", {
      name: "Desks",
      source: { type: "html", urls: [show(10)], row: "p" },
      fields: [
        { name: "title", selector: "b", role: "key" },
        { name: "price", selector: "i", type: "number" },
      ],
    });
    await api.post(`/robots/${robot.id}/triggers`, {
      channel: { type: "webhook", url: `${site.url}/hook` },
      per: "row",
    });
    const first = await api.post(`/robots/${robot.id}/runs`);

    const flags = [
      "--host",
      "127.0.0.1",
      "--port",
      port,
      "--event-key",
      EVENT_KEY,
      "--signing-key",
      SIGNING_KEY,
    ];
    const env = { ...process.env, DO_NOT_TRACK: "1" };
    const server = spawn(program, ["start", ...flags], {
      cwd: product.env.ROWCALL_DATA_DIR,
      env,
      stdio: "ignore",
    });
    const exited = once(server, "exit");
    onTestFinished(() => server.kill("SIGKILL") && exited);
    await eventually(async () => (await api.get(`/runs/${first.id}`)).status).toBe("succeeded");

    show(12);
    expect((await api.run(robot.id)).counts.changed).toBe(1);
    await eventually(() =>
      site.requests.filter(({ path }) => path === "/hook").map(({ body }) => JSON.parse(body)),
    ).toMatchObject([{ title: "Oak desk", price: 12, "old-price": 10 }]);
  },
);
