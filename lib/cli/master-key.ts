import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "@/lib/schemas/settings";

/** The one generated secret. The keys for encryption and sessions are derived from it. */
export function loadMasterKey(settings: Settings): string {
  const file = join(settings.ROWCALL_DATA_DIR, "secret.key");
  if (!existsSync(file)) {
    // Linking a finished file into place lets processes that start together agree on one key.
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}
