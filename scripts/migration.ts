// Writes the next migration, for both dialects: npm run db:migration -- NAME
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIALECTS } from "../lib/db/dialect";
import { readSchema } from "./prisma";
import { schemaDiff } from "./schema-diff";

const MIGRATED_SCHEMA = "prisma/migrations/migrated-schema.txt";

const name = process.argv[2];
if (!/^[a-z0-9-]+$/.test(name ?? ""))
  throw new Error("Name the migration: npm run db:migration -- add-notes");

const before = existsSync(MIGRATED_SCHEMA) ? readFileSync(MIGRATED_SCHEMA, "utf8") : undefined;
const after = readSchema();
for (const dialect of DIALECTS) {
  const folder = join("prisma/migrations", dialect);
  mkdirSync(folder, { recursive: true });
  const number = String(readdirSync(folder).length + 1).padStart(4, "0");
  writeFileSync(join(folder, `${number}-${name}.sql`), await schemaDiff(dialect, before, after));
}
writeFileSync(MIGRATED_SCHEMA, after);
