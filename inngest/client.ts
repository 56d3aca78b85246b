import { Inngest } from "inngest";
import type { Logger } from "pino";
import type { Settings } from "@/lib/schemas/settings";

const CALL_TIMEOUT_MS = 15_000;

export function createClient(settings: Settings, logger: Logger): Inngest {
  const { INNGEST_DEV: dev } = settings;
  return new Inngest({
    id: "rowcall",
    isDev: dev !== false,
    baseUrl: settings.INNGEST_BASE_URL ?? (typeof dev === "string" ? dev : undefined),
    eventKey: settings.INNGEST_EVENT_KEY,
    signingKey: settings.INNGEST_SIGNING_KEY,
    signingKeyFallback: settings.INNGEST_SIGNING_KEY_FALLBACK,
    // One step a request: a worker that is shutting down then has one step to finish, not a whole crawl.
    checkpointing: false,
    fetch: (url, init) => fetch(url, { signal: AbortSignal.timeout(CALL_TIMEOUT_MS), ...init }),
    logger,
  });
}
