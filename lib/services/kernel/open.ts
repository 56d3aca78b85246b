import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { destination, pino } from "pino";
import { connect } from "@/lib/db/client";
import type { DatabaseAddress } from "@/lib/db/dialect";
import type { Settings } from "@/lib/schemas/settings";
import { demoPage } from "../demo/shop";
import { installRuntime, type Runtime } from "./runtime";

export function databaseAddress(settings: Settings): DatabaseAddress {
  return settings.DATABASE_URL
    ? { dialect: "postgresql", url: settings.DATABASE_URL }
    : { dialect: "sqlite", url: pathToFileURL(join(settings.ROWCALL_DATA_DIR, "rowcall.db")).href };
}

/** Connects this thread's services to the database and the outside. */
export async function openRuntime(
  host: Pick<Runtime, "settings" | "masterKey" | "runTask">,
): Promise<Runtime> {
  const { settings } = host;
  const address = databaseAddress(settings);
  const opened: Runtime = {
    ...host,
    db: await connect(address),
    dialect: address.dialect,
    network: {
      allowHosts: settings.ROWCALL_ALLOW_HOSTS,
      chromium: settings.ROWCALL_CHROMIUM,
      ownPage: demoPage,
    },
    log: pino({ level: settings.ROWCALL_LOG_LEVEL }, destination({ sync: true })),
  };
  installRuntime(opened);
  return opened;
}
