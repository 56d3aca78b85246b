import { isIPv6 } from "node:net";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { parseInput } from "@/lib/schemas/common";
import { settingsSchema, type Settings } from "@/lib/schemas/settings";

export function readSettings(environment: Record<string, string | undefined>): Settings {
  // Compose files pass unset variables as empty text.
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const settings = parseInput(settingsSchema, given);
  const host = ["0.0.0.0", "::"].includes(settings.ROWCALL_HOST) ? "127.0.0.1" : settings.ROWCALL_HOST;
  return {
    ...settings,
    ROWCALL_URL: new URL(
      settings.ROWCALL_URL ?? `http://${isIPv6(host) ? `[${host}]` : host}:${settings.PORT}`,
    ).origin,
    ROWCALL_DATA_DIR: resolve(settings.ROWCALL_DATA_DIR ?? envPaths("rowcall", { suffix: "" }).data),
  };
}
