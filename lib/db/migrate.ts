import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "./client";
import type { Dialect } from "./dialect";

const MIGRATION_LOCK = 7_211_001;

/** Applies the migrations that the database lacks, all in one transaction. */
export async function migrate(db: Database, dialect: Dialect, packageRoot: string): Promise<void> {
  const folder = join(packageRoot, "prisma/migrations", dialect);
  if (dialect === "sqlite") await db.$queryRawUnsafe("PRAGMA journal_mode = WAL");
  await db.$transaction(async (tx) => {
    if (dialect === "postgresql")
      await tx.$executeRawUnsafe(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await tx.$executeRawUnsafe(`CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)`);
    const applied = await tx.$queryRaw<{ name: string }[]>`SELECT "name" FROM "_Migration"`;
    for (const name of readdirSync(folder).toSorted()) {
      if (applied.some((migration) => migration.name === name)) continue;
      const statements = readFileSync(join(folder, name), "utf8").split(/;\s*\n/);
      for (const statement of statements) if (statement.trim()) await tx.$executeRawUnsafe(statement);
      await tx.$executeRaw`INSERT INTO "_Migration" ("name") VALUES (${name})`;
    }
  });
}
