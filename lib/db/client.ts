import type { DatabaseAddress } from "./dialect";
import type { Prisma, PrismaClient } from "./generated/sqlite/client";

// Both clients come from one schema, so the types of one describe both.
export type * from "./generated/sqlite/client";
export type Database = PrismaClient;
/** The database, or a transaction on it. */
export type Tx = Prisma.TransactionClient;

const options = {
  transactionOptions: { maxWait: 60_000, timeout: 10 * 60_000 },
  // Any other format takes a stack trace for each query.
  errorFormat: "minimal",
} as const;

export async function connect({ dialect, url }: DatabaseAddress): Promise<Database> {
  if (dialect === "sqlite") {
    const [{ PrismaClient }, { sqliteAdapter }] = await Promise.all([
      import("./generated/sqlite/client"),
      import("./sqlite"),
    ]);
    return new PrismaClient({ adapter: sqliteAdapter(url), ...options });
  }
  const [{ PrismaClient }, { PrismaPg }] = await Promise.all([
    import("./generated/postgresql/client"),
    import("@prisma/adapter-pg"),
  ]);
  const adapter = new PrismaPg({
    connectionString: url,
    application_name: "rowcall",
    max: 5,
    connectionTimeoutMillis: 30_000,
    // Otherwise a query to a machine that has vanished is waited for without end.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  return new PrismaClient({ adapter, ...options }) as unknown as Database;
}
