// Makes sure that the tests have a Chromium: one that is there, Playwright's download, or Debian's package.
import { spawnSync } from "node:child_process";
import { findChromium, HOW_TO_GET_CHROMIUM } from "../lib/net/chromium";

const ways = [
  "npx playwright install chromium --no-shell",
  ...(process.getuid?.() === 0
    ? ["apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation"]
    : []),
];

while (!(await findChromium({ chromium: process.env.ROWCALL_CHROMIUM }))) {
  const command = ways.shift();
  if (!command) throw new Error(`The tests need Chromium. ${HOW_TO_GET_CHROMIUM}`);
  console.log(`No Chromium found. Trying: ${command}`);
  spawnSync(command, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
