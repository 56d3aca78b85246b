import type { Page } from "playwright";
import { basicAuthorization, mayReceiveCredentials } from "@/lib/net/headers";

/**
 * Adds the robot's headers to requests for the start origin only. Playwright's own ways to add a header keep
 * it across redirects; the DevTools protocol asks again at each one.
 */
export async function sendHeadersHome(
  page: Page,
  headers: Record<string, string>,
  currentHome: () => URL,
): Promise<void> {
  const session = await page.context().newCDPSession(page);
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const home = currentHome();
    const added = { ...basicAuthorization(home), ...headers };
    const own = Object.entries(request.headers).filter(([name]) => !Object.hasOwn(added, name.toLowerCase()));
    const all = [...own, ...Object.entries(added)].map(([name, value]) => ({ name, value }));
    const override = mayReceiveCredentials(home, new URL(request.url)) ? { headers: all } : {};
    // It fails only when the request has been cancelled meanwhile.
    session.send("Fetch.continueRequest", { requestId, ...override }).catch(() => {});
  });
  await session.send("Fetch.enable");
}
