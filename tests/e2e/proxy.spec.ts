import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import { expect, test } from "playwright/test";
import which from "which";
import { freePort, startProduct } from "../support/product";
import { finishSetup, OWNER } from "./fixtures";

test.skip(!which.sync("openssl", { nothrow: true }), "openssl makes the proxy's certificate");
test.use({ ignoreHTTPSErrors: true });

let product, proxy, origin;
/** The address that the proxy sees its client at. */
let peer = "203.0.113.1";

test.beforeAll(async () => {
  const port = await freePort();
  origin = `https://localhost:${port}`;
  product = await startProduct({ ROWCALL_URL: origin });
  const words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -".split(" ");
  const pem = execFileSync("openssl", words, { stdio: "pipe" });
  // Like nginx by default, it passes on neither the public host nor the scheme.
  proxy = createServer({ key: pem, cert: pem }, (request, response) => {
    const { host: _, ...headers } = request.headers;
    headers["x-forwarded-for"] = [headers["x-forwarded-for"] ?? [], peer].flat().join(", ");
    const upstream = forward(product.url + request.url, { method: request.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(upstream.on("error", () => response.destroy()));
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
});

test.afterAll(async () => {
  proxy.close().closeAllConnections();
  await product.stop();
});

test("behind an HTTPS proxy: set-up, cookies, page calls, links and attempt limits", async ({
  page,
  context,
  request,
}) => {
  expect(product.setupLink).toContain(origin);
  await finishSetup(page, product.setupLink);
  expect(await context.cookies()).toContainEqual(
    expect.objectContaining({ name: "__Host-rowcall.session", secure: true, httpOnly: true }),
  );

  const api = await product.api(OWNER.team);
  const robot = await api.post("/robots", {
    name: "Desks",
    source: { type: "push" },
    fields: [{ name: "title" }],
  });
  const run = await api.run(robot.id, [{ title: "Oak desk" }]);
  await context.clearCookies();
  const landing = await page.goto(`${origin}/runs/${run.id}`);
  expect(landing.headers()["strict-transport-security"]).toBeDefined();
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByLabel("Password").press("Enter");
  await expect(page).toHaveURL(`${origin}/robots/${robot.id}?run=${run.id}`);
  await expect(page.getByText("Oak desk").first()).toBeVisible();

  async function signIn(password, headers = {}) {
    const { csrfToken } = await (await request.get(`${origin}/api/auth/csrf`)).json();
    const form = { csrfToken, email: OWNER.email, password };
    const answer = await request.post(`${origin}/api/auth/callback/credentials`, {
      form,
      headers,
      maxRedirects: 0,
    });
    return !answer.headers().location.includes("error=");
  }
  // What a client writes into these headers itself does not give it more attempts.
  for (let attempt = 0; attempt < 10; attempt++)
    await signIn("a wrong password", {
      "x-forwarded-for": `198.51.100.${attempt}`,
      "x-rowcall-client": `${attempt}`,
    });
  expect(await signIn(OWNER.password)).toBe(false);
  peer = "203.0.113.2";
  expect(await signIn(OWNER.password)).toBe(true);

  expect(product.output()).toContain('"client":"203.0.113.1"');
  expect(product.output()).not.toMatch(/a wrong password|a long test password/);
});
