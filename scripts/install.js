// Installs the packages if they are missing or out of date. Plain JavaScript, since it runs before any of them.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

// npm hands --global on to the install that prepares a git URL, which then wrecks the folder being installed.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  console.error(
    "npm cannot build a git URL with --global. Run `npm pack URL`, then `npm install --global ./rowcall-*.tgz`.",
  );
  process.exit(1);
}

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (
  changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json") ||
  !changedAt("node_modules/tsx")
) {
  // No package needs its install script, and Prisma's would download an engine that Rowcall never uses.
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
