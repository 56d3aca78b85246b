import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";

export interface SiteRequest {
  method: string;
  /** With the query: `/list?page=2`. */
  path: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export type Reply =
  | string
  | Uint8Array
  | {
      status?: number;
      headers?: Record<string, string | string[]>;
      body?: string | Uint8Array;
      json?: unknown;
    };

/** Returns a reply, or nothing to answer through `response` itself (or never). */
export type Handler = (
  request: SiteRequest,
  response: ServerResponse,
) => Reply | void | Promise<Reply | void>;

export interface Site {
  /** The origin, with no last slash: `http://127.0.0.1:PORT`. */
  url: string;
  /** Sets the answer for a path (with or without a query), and returns its full address. */
  serve(path: string, answer: Reply | Handler): string;
  /** Every request so far, but those for /robots.txt and /favicon.ico. */
  requests: SiteRequest[];
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  ".json": "application/json",
  ".csv": "text/csv",
  ".xml": "application/xml",
  ".txt": "text/plain",
  ".js": "text/javascript",
};

function send(reply: Reply, { url }: SiteRequest, response: ServerResponse): void {
  const full = typeof reply === "string" || reply instanceof Uint8Array ? { body: reply } : reply;
  const type = "json" in full ? TYPES[".json"] : (TYPES[extname(url.pathname)] ?? "text/html");
  const body = "json" in full ? JSON.stringify(full.json) : full.body;
  response.setHeader("content-type", typeof body === "string" ? `${type}; charset=utf-8` : type);
  for (const [name, value] of Object.entries(full.headers ?? {})) response.setHeader(name, value);
  response.statusCode = full.status ?? 200;
  response.end(body);
}

/** A site on loopback. Paths that were not served go to `fallback`, or answer 404. */
export async function startSite(fallback?: Handler): Promise<Site> {
  const answers = new Map<string, Reply | Handler>();
  const requests: SiteRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "GET", url: path = "/", headers } = incoming;
    const url = new URL(path, `http://${headers.host}`);
    const body = await buffer(incoming).then(String, () => "");
    const request = { method, path, url, headers, body };
    const isIncidental = path === "/robots.txt" || path === "/favicon.ico";
    if (!isIncidental) requests.push(request);
    const answer = answers.get(path) ??
      answers.get(url.pathname) ??
      (isIncidental ? undefined : fallback) ?? { status: 404, body: "Not found" };
    const reply = typeof answer === "function" ? await answer(request, response) : answer;
    if (reply !== undefined && !response.headersSent) send(reply, request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    serve(path, answer) {
      answers.set(path, answer);
      return url + path;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
