import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlDriverAdapter,
  type SqlMigrationAwareDriverAdapterFactory,
} from "@prisma/driver-adapter-utils";
import type { DiffTarget, SchemaEngine } from "@prisma/schema-engine-wasm";
import type { Dialect } from "../lib/db/dialect";
import { forDialect } from "./prisma";

// The package is built for bundlers, so its two halves are joined here.
async function loadEngine(): Promise<typeof SchemaEngine> {
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const glue = await import(pathToFileURL(join(folder, "schema_engine_bg.js")).href);
  const wasm = readFileSync(join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return glue.SchemaEngine;
}
const Engine = await loadEngine();

/** Two schemas are compared without a database: the engine asks its adapter only for the dialect. */
function noDatabase(dialect: Dialect): SqlMigrationAwareDriverAdapterFactory {
  const identity = { provider: dialect === "sqlite" ? "sqlite" : "postgres", adapterName: "none" } as const;
  const connect = async (): Promise<SqlDriverAdapter> => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: () => Promise.reject(new Error("There is no database.")),
    dispose: async () => {},
  });
  return { ...identity, connect, connectToShadowDb: connect };
}

/** SQLite compares text byte by byte. PostgreSQL would follow the language that its database was made with. */
const withByteOrder = (sql: string): string => sql.replace(/(" +|SET DATA TYPE )TEXT\b/g, '$& COLLATE "C"');

/** The SQL that takes a database from one schema (or from nothing) to another. */
export async function schemaDiff(dialect: Dialect, from: string | undefined, to: string): Promise<string> {
  const target = (schema: string): DiffTarget => ({
    tag: "schemaDatamodel",
    files: [{ path: "schema.prisma", content: forDialect(schema, dialect) }],
  });
  const datamodels: [string, string][] = [["schema.prisma", forDialect(to, dialect)]];
  const engine = await Engine.new(
    { datamodels },
    () => {},
    bindMigrationAwareSqlAdapterFactory(noDatabase(dialect)),
  );
  const { stdout } = await engine.diff({
    from: from === undefined ? { tag: "empty" } : target(from),
    to: target(to),
    script: true,
    exitCode: false,
    filters: { externalTables: [], externalEnums: [] },
  });
  return dialect === "postgresql" ? withByteOrder(stdout ?? "") : (stdout ?? "");
}
