import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { request, resolveAllowed } from "@/lib/net/http";
import { startSite, type Site } from "@/tests/support/site";

const open = { allowHosts: ["127.0.0.1"] };
const closed = { allowHosts: [] };
/** Allows the sites by name, while their address stays blocked. */
const byName = { allowHosts: ["localhost"] };
const named = (url: string) => url.replace("127.0.0.1", "localhost");
const redirect = (location: string, status = 302) => ({ status, headers: { location } });

let site: Site;
let other: Site;
beforeEach(async () => {
  [site, other] = await Promise.all([startSite(() => "site"), startSite(() => "other")]);
});
afterEach(() => Promise.all([site.close(), other.close()]));

describe("the private-address block", () => {
  test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])(
    "stops %s",
    async (host) => {
      await expect(request(closed, { url: site.url.replace("127.0.0.1", host) })).rejects.toMatchObject({
        code: "private_address",
        message: expect.stringContaining("ROWCALL_ALLOW_HOSTS"),
      });
      expect(site.requests).toEqual([]);
    },
  );

  test("holds on a redirect", async () => {
    const url = named(site.serve("/", redirect(other.url)));
    await expect(request(byName, { url })).rejects.toMatchObject({ code: "private_address" });
    expect([site.requests.length, other.requests.length]).toEqual([1, 0]);
  });

  test("is not passed by a connection that another policy opened", async () => {
    await request(byName, { url: named(site.url) });
    await expect(request(closed, { url: named(site.url) })).rejects.toMatchObject({
      code: "private_address",
    });
  });

  test("holds for a proxy, and for what lies behind it", async () => {
    const blocked = { code: "private_address" };
    await expect(request(byName, { url: named(site.url), proxy: other.url })).rejects.toMatchObject(blocked);
    await expect(request(byName, { url: site.url, proxy: named(other.url) })).rejects.toMatchObject(blocked);
    expect(other.requests).toEqual([]);
    await request(byName, { url: named(site.url), proxy: named(other.url) });
    expect(other.requests[0].path).toBe(`${named(site.url)}/`);
  });

  test("gives other protocols a checked address", async () => {
    expect(await resolveAllowed(open, "localhost")).toBe("127.0.0.1");
    await expect(resolveAllowed(closed, "localhost")).rejects.toMatchObject({ code: "private_address" });
  });
});

describe("redirects", () => {
  test("ten are followed, and eleven are not", async () => {
    for (let step = 1; step <= 11; step++) site.serve(`/${step}`, redirect(`/${step - 1}`));
    expect((await request(open, { url: `${site.url}/10` })).url).toBe(`${site.url}/0`);
    await expect(request(open, { url: `${site.url}/11` })).rejects.toThrow("limit of 10 redirects");
  });

  test("none is followed on request", async () => {
    const answer = await request(open, { url: site.serve("/", redirect(other.url)), followRedirects: false });
    expect([answer.status, other.requests]).toEqual([302, []]);
  });

  test("credentials stay with their origin", async () => {
    site.serve("/a", redirect("/b"));
    site.serve("/b", redirect(other.url));
    await request(open, { url: `${site.url.replace("//", "//me:p%40ss@")}/a`, headers: { "X-Key": "k" } });
    expect(site.requests[1].headers).toMatchObject({
      "x-key": "k",
      authorization: `Basic ${btoa("me:p@ss")}`,
    });
    expect(Object.keys(other.requests[0].headers).join()).not.toMatch(/x-key|authorization/);
  });

  test("a body is sent again within its origin only", async () => {
    const post = { method: "POST", body: "secret" };
    await request(open, { ...post, url: site.serve("/same", redirect("/next", 307)) });
    await request(open, { ...post, url: site.serve("/see", redirect(other.url, 303)) });
    await expect(
      request(open, { ...post, url: site.serve("/away", redirect(other.url, 307)) }),
    ).rejects.toThrow("not sent on");
    expect(site.requests[1]).toMatchObject(post);
    expect(other.requests).toMatchObject([{ method: "GET", body: "" }]);
  });

  test("one to an address in UTF-8 is followed", async () => {
    const url = site.serve("/", redirect(Buffer.from("/café").toString("latin1")));
    expect((await request(open, { url })).url).toBe(`${site.url}/caf%C3%A9`);
  });

  test("one to another protocol is refused", async () => {
    await expect(request(open, { url: site.serve("/", redirect("data:,a")) })).rejects.toThrow("Only http");
  });
});

describe("bodies", () => {
  const encoded = (encoding: string, body: Uint8Array) => ({
    headers: { "content-encoding": encoding },
    body,
  });

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
  ])("%s is decoded", async (name, compress) => {
    const { body } = await request(open, { url: site.serve("/", encoded(name, compress("価格"))) });
    expect(new TextDecoder().decode(body)).toBe("価格");
  });

  test("a compressed body that is cut short fails", async () => {
    const url = site.serve("/", encoded("gzip", gzipSync("row ".repeat(1000)).subarray(0, -12)));
    await expect(request(open, { url })).rejects.toMatchObject({ code: "unreachable" });
  });

  test("an endless compressed body is refused at the limit", async () => {
    function* zeros() {
      for (;;) yield Buffer.alloc(1 << 20);
    }
    const url = site.serve("/", (_, response) => {
      response.setHeader("content-encoding", "gzip");
      pipeline(Readable.from(zeros()), createGzip({ level: 1 }), response).catch(() => {});
    });
    await expect(request(open, { url })).rejects.toThrow("limit of 100 MB");
  });

  test("a body that is announced as too long is refused unread", async () => {
    const url = site.serve("/", (_, response) =>
      response.writeHead(200, { "content-length": 2 ** 31 }).flushHeaders(),
    );
    await expect(request(open, { url })).rejects.toMatchObject({ code: "limit_passed" });
  });

  test("a long body can be cut instead", async () => {
    const { body } = await request(open, {
      url: site.serve("/", "x".repeat(1e6)),
      maxBytes: 3,
      truncate: true,
    });
    expect(String(body)).toBe("xxx");
  });

  test("one that never ends times out", async () => {
    const url = site.serve("/", (_, response) => void response.write("a"));
    await expect(request(open, { url, timeoutMs: 200 })).rejects.toMatchObject({ code: "timed_out" });
  });
});

test("a connection is used again", async () => {
  const url = site.serve("/", (_, response) => String(response.socket!.remotePort));
  const ports = new Set();
  for (let count = 0; count < 10; count++) ports.add(String((await request(open, { url })).body));
  expect(ports.size).toBeLessThanOrEqual(2);
});

test("headers pasted from a browser do not break the request", async () => {
  const headers = {
    Connection: "keep-alive",
    "Content-Length": "99",
    "Accept-Encoding": "zstd",
    TE: "trailers",
  };
  expect((await request(open, { url: site.url, headers })).status).toBe(200);
  expect(site.requests[0].headers["accept-encoding"]).toBe("gzip, br");
});

test("an error names the host, and no more of the address", async () => {
  const url = site.serve("/hook/token", (_, response) => void response.destroy());
  const failure = await request(open, { url }).catch((error) => error);
  expect(failure.message).toContain(new URL(url).host);
  expect(failure.message).not.toContain("token");
});

test("a proxy that wants a password says so", async () => {
  other.serve("/", { status: 407 });
  await expect(request(open, { url: site.url, proxy: other.url })).rejects.toThrow("name and password");
});

test("connections are reused again after a site has closed a few", async () => {
  const ports = new Set();
  const url = site.serve("/", (_request, response) => {
    const isClosing = site.requests.length <= 10;
    if (!isClosing) ports.add(response.socket.remotePort);
    return { headers: isClosing ? { connection: "close" } : {}, body: "site" };
  });
  while (site.requests.length < 100) await request(open, { url });
  expect(ports.size).toBeLessThanOrEqual(3);
});
