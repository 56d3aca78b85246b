// Usage: node --import tsx tests/bench/run.ts [name...]
// A name is a group (a file in groups/) or a benchmark. Each group exports `benchmarks`: see support/types.ts.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { describe, meetsTarget, printHeader } from "./support/report";
import type { Benchmark } from "./support/types";

const folder = import.meta.dirname;

function installPeers(): void {
  const { dependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  if (Object.keys(dependencies).every((name) => existsSync(join(folder, "node_modules", name)))) return;
  execSync("npm install --no-audit --no-fund --no-package-lock", { cwd: folder, stdio: "inherit" });
}

async function loadBenchmarks(): Promise<(Benchmark & { group: string })[]> {
  const all = [];
  for (const group of readdirSync(join(folder, "groups")).map((file) => basename(file, ".ts"))) {
    const { benchmarks } = await import(`./groups/${group}.ts`);
    all.push(...benchmarks.map((benchmark: Benchmark) => ({ ...benchmark, group })));
  }
  return all;
}

installPeers();
const benchmarks = await loadBenchmarks();
const asked = process.argv.slice(2);
const known = new Set(benchmarks.flatMap(({ group, name }) => [group, name]));
const unknown = asked.find((name) => !known.has(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${[...known].join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}\n`);
printHeader();
for (const { group, name, run } of benchmarks) {
  if (asked.length > 0 && !asked.includes(group) && !asked.includes(name)) continue;
  for (const result of await run()) {
    console.log(describe(name, result));
    if (!meetsTarget(result)) process.exitCode = 1;
  }
}
