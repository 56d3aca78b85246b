import type { Browser, BrowserServer } from "playwright";
import { Failure } from "@/lib/schemas/failure";
import { HOW_TO_GET_CHROMIUM } from "../chromium";

const LAUNCH_MS = 60_000;

const FLAGS = [
  // Pages reach the network through the guarding proxy alone: no name look-ups, QUIC or WebRTC beside it.
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
  "--disable-quic",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  "--disable-sync",
  "--disable-gpu",
  "--no-first-run",
  "--no-pings",
  // Filling in a form would otherwise ask Google about its fields.
  "--autofill-server-url=about:blank",
  "--js-flags=--max-old-space-size=1024",
];

/** One Chromium and its children. */
export class ChromiumProcess {
  runs = 0;

  private constructor(
    readonly path: string,
    readonly browser: Browser,
    private readonly server: BrowserServer,
  ) {}

  static async launch(path: string): Promise<ChromiumProcess> {
    const { chromium } = await import("playwright");
    let server: BrowserServer | undefined;
    try {
      // Only a server can be killed; a launched browser can merely be asked to close.
      server = await chromium.launchServer({
        executablePath: path,
        args: FLAGS,
        host: "127.0.0.1",
        timeout: LAUNCH_MS,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      return new ChromiumProcess(
        path,
        await chromium.connect(server.wsEndpoint(), { timeout: LAUNCH_MS }),
        server,
      );
    } catch (error) {
      await server?.kill();
      const cause = (error as Error).message.split("\n")[0];
      throw new Failure("browser_failed", `Chromium did not start (${cause}). ${HOW_TO_GET_CHROMIUM}`);
    }
  }

  get pid(): number {
    return this.server.process().pid!;
  }

  kill(): Promise<void> {
    return this.server.kill();
  }
}
