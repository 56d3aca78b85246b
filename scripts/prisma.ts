import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Dialect } from "../lib/db/dialect";

const SCHEMA_FOLDER = "prisma/schema";

export function readSchema(): string {
  const files = readdirSync(SCHEMA_FOLDER).toSorted();
  return files.map((file) => readFileSync(join(SCHEMA_FOLDER, file), "utf8")).join("\n");
}

export const forDialect = (schema: string, dialect: Dialect): string =>
  schema.replace('provider = "sqlite"', `provider = "${dialect}"`);

export function generateClient(dialect: Dialect): void {
  const generator = `generator client {
    provider = "prisma-client"
    output = ${JSON.stringify(resolve("lib/db/generated", dialect))}
    compilerBuild = "small"
    moduleFormat = "esm"
    importFileExtension = ""
  }\n`;
  const folder = mkdtempSync(join(tmpdir(), "rowcall-schema-"));
  try {
    const schemaFile = join(folder, "schema.prisma");
    writeFileSync(schemaFile, generator + forDialect(readSchema(), dialect));
    execFileSync(
      process.execPath,
      ["node_modules/prisma/build/index.js", "generate", "--schema", schemaFile],
      {
        stdio: ["ignore", "ignore", "pipe"],
        // Generating needs no native engine. Naming any program stops Prisma from downloading one.
        env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
      },
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
