import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { createDatabase } from "./postgres";

/** The database of the test project that is running. */
export const dialect = inject("postgres") ? "postgresql" : "sqlite";

/** The settings that name a new, empty data folder and database. */
export async function emptyStore(kind = dialect) {
  return {
    ROWCALL_DATA_DIR: mkdtempSync(join(tmpdir(), "rowcall-test-")),
    ...(kind === "postgresql" && { DATABASE_URL: await createDatabase(inject("postgres")) }),
  };
}

export const removeStore = (store) => rmSync(store.ROWCALL_DATA_DIR, { recursive: true, force: true });

/** An `emptyStore` that lasts for the current test. */
export async function testStore(kind = dialect) {
  const store = await emptyStore(kind);
  onTestFinished(() => removeStore(store));
  return store;
}
