import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startThreads } from "@/lib/runner/threads";
import { openRuntime } from "@/lib/services/kernel/open";
import { prepareDatabase } from "@/lib/services/instance/prepare";
import { loadMasterKey } from "./master-key";
import { readSettings } from "./settings";

/** The bundle lives one folder below the package's root. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Opens and migrates the instance that the environment names. Returns the function that closes it. */
export async function openInstance(): Promise<() => Promise<void>> {
  const settings = readSettings(process.env);
  // Everything in the data folder is for its owner alone, SQLite's side files included.
  process.umask(0o077);
  mkdirSync(settings.ROWCALL_DATA_DIR, { recursive: true });
  const masterKey = loadMasterKey(settings);
  const threads = startThreads({ settings, masterKey });
  const { db } = await openRuntime({ settings, masterKey, runTask: threads.runTask });
  await prepareDatabase(PACKAGE_ROOT);
  return async () => {
    await threads.close();
    await db.$disconnect();
  };
}
