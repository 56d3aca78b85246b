import which from "which";
import type { Network } from "./network";

export const HOW_TO_GET_CHROMIUM =
  "Install Chromium (your system's package, or `npx playwright install chromium`), or set ROWCALL_CHROMIUM to its path.";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

async function executable(program: string): Promise<string | undefined> {
  return (await which(program, { nothrow: true })) ?? undefined;
}

/** The path of Chromium: the one in the settings, else one on the PATH, else Playwright's own. */
export async function findChromium(network: Pick<Network, "chromium">): Promise<string | undefined> {
  if (network.chromium) return executable(network.chromium);
  const onPath = (await Promise.all(PROGRAMS.map(executable))).find(Boolean);
  return onPath ?? executable((await import("playwright")).chromium.executablePath());
}
