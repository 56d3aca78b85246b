import type { Page } from "playwright";
import { LIMITS } from "@/lib/schemas/limits";
import { tooLargeFailure } from "../body";

/** What rows can come from. Video and the like stream past without being kept. */
const KEPT_TYPES = new Set(["Document", "Script", "XHR", "Fetch"]);

/** Aborts once a response to the page passes the limit, counted after decompression as it arrives. */
export async function watchForOversize(page: Page): Promise<AbortSignal> {
  const controller = new AbortController();
  const sizes = new Map<string, number>();
  const session = await page.context().newCDPSession(page);
  session.on("Network.responseReceived", ({ requestId, type }) => {
    if (KEPT_TYPES.has(type)) sizes.set(requestId, 0);
  });
  session.on("Network.dataReceived", ({ requestId, dataLength }) => {
    if (!sizes.has(requestId)) return;
    const size = sizes.get(requestId)! + dataLength;
    sizes.set(requestId, size);
    if (size > LIMITS.responseBytes) controller.abort(tooLargeFailure(LIMITS.responseBytes));
  });
  session.on("Network.loadingFinished", ({ requestId }) => sizes.delete(requestId));
  session.on("Network.loadingFailed", ({ requestId }) => sizes.delete(requestId));
  // This session only counts, so it needs no copy of the bodies.
  await session.send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1 });
  return controller.signal;
}
