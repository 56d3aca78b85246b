import { unescape } from "node:querystring";

export const PRODUCT_TOKEN = "Rowcall";
export const USER_AGENT = `Mozilla/5.0 (compatible; ${PRODUCT_TOKEN}/1.0)`;

/** These describe one connection. They come along when headers are pasted from a browser. */
const CONNECTION_HEADERS =
  /^(accept-encoding|connection|content-length|expect|keep-alive|proxy-.*|te|transfer-encoding|upgrade)$/;

/** Lower-case names, without the headers that only the client may set. */
export function normalHeaders(headers: Record<string, string> = {}): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  return Object.fromEntries(entries.filter(([name]) => !CONNECTION_HEADERS.test(name)));
}

/** The header for an address written as `https://user:password@host/`. */
export function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}` };
}

/** Whether what was meant for `home` may go to `url`: the same origin, or its move from http to https. */
export function mayReceiveCredentials(home: URL, url: URL): boolean {
  return url.origin === home.origin || (!home.port && url.origin === `https://${home.hostname}`);
}

/** The time that a `Retry-After` header names, in epoch milliseconds. */
export function retryAfter(headers: Record<string, string>, now: number = Date.now()): number | undefined {
  const value = headers["retry-after"]?.trim() ?? "";
  const time = /^\d+(\.\d+)?$/.test(value) ? now + Number(value) * 1000 : Date.parse(value);
  return Number.isNaN(time) ? undefined : time;
}
