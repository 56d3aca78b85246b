import { createHmac } from "node:crypto";
import { startSite } from "../../support/site";

export const EVENT_KEY = "test-event-key";
export const SIGNING_KEY = "ab".repeat(32);

/** Takes events and registrations as Inngest's API does. It runs no function: the tests do that. */
export async function startStandIn() {
  const standIn = { down: false, events: [], apps: [] };
  const site = await startSite(({ url, body }) => {
    if (standIn.down) return { status: 503, json: {} };
    if (url.pathname === "/fn/register") standIn.apps.push(JSON.parse(body));
    else if (url.pathname === `/e/${EVENT_KEY}`) standIn.events.push(...JSON.parse(body));
    else return { status: 404, json: {} };
    return { json: { status: 200, ids: [], ok: true } };
  });
  return Object.assign(standIn, {
    site,
    env: { INNGEST_BASE_URL: site.url, INNGEST_EVENT_KEY: EVENT_KEY, INNGEST_SIGNING_KEY: SIGNING_KEY },
    sent: (name) =>
      standIn.events.filter((event) => event.name === `rowcall/${name}`).map(({ data }) => data),
  });
}

const sortKeys = (_key, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Inngest signs the canonical JSON of the body, followed by the time. */
export function signature(body, { key = SIGNING_KEY, at = Date.now() } = {}) {
  const seconds = Math.round(at / 1000);
  const text = body === undefined ? "" : JSON.stringify(body, sortKeys);
  return `t=${seconds}&s=${createHmac("sha256", key)
    .update(text + seconds)
    .digest("hex")}`;
}

/** The body with which Inngest asks for a function's first step. */
export const callFor = (event) => ({
  event,
  events: [event],
  steps: {},
  version: 2,
  ctx: {
    run_id: "01TEST",
    attempt: 0,
    disable_immediate_execution: false,
    use_api: false,
    stack: { stack: [], current: 0 },
  },
});
