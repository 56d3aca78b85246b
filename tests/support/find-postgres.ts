import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs: on PATH (conda-forge, Homebrew), or where Debian puts them. */
export function findPostgres(): string | undefined {
  const onPath = which.sync("initdb", { nothrow: true });
  if (onPath) return dirname(realpathSync(onPath));
  return (existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [])
    .map((version) => join(DEBIAN_VERSIONS, version, "bin"))
    .findLast((folder) => existsSync(join(folder, "initdb")));
}
