import { PrismaLibSql } from "@prisma/adapter-libsql";

type Client = ReturnType<PrismaLibSql["createClient"]>;
type Transaction = Awaited<ReturnType<Client["transaction"]>>;

const LOCK_WAIT_MS = 30_000;

/**
 * The stock adapter begins deferred transactions, which fail at once when another thread writes between their
 * first read and first write, and it opens a new connection for each. This one takes the write lock at the start
 * and keeps its connection. The adapter's own mutex keeps other queries out until the transaction ends.
 */
class ImmediateAdapter extends PrismaLibSql {
  override createClient(config: Parameters<PrismaLibSql["createClient"]>[0]): Client {
    const client = super.createClient(config);
    const rollback = async (): Promise<void> => void (await client.execute("ROLLBACK"));
    const commit = async (): Promise<void> => {
      try {
        await client.execute("COMMIT");
      } catch (error) {
        // SQLite has already rolled back after some errors, and not after others.
        await rollback().catch(() => {});
        throw error;
      }
    };
    client.transaction = async (): Promise<Transaction> => {
      await client.execute("BEGIN IMMEDIATE");
      return { execute: client.execute.bind(client), commit, rollback } as Transaction;
    };
    return client;
  }
}

export const sqliteAdapter = (url: string): PrismaLibSql =>
  new ImmediateAdapter({ url, timeout: LOCK_WAIT_MS });
