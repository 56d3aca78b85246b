import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Database from "libsql";
import { LRUCache } from "lru-cache";
import { TRANSIENT } from "./dialect";

type Client = ReturnType<PrismaLibSql["createClient"]>;
type Statement = { sql: string; args: unknown[] };
type Prepared = (args: unknown[]) => {
  columns: string[];
  columnTypes: string[];
  rows: unknown[][];
  rowsAffected: number;
};

const LOCK_WAIT_MS = 30_000;
const WRITE = /^\s*(\/\*.*\*\/\s*)?(INSERT|UPDATE|DELETE)\b/i;
const READ = /^\s*(SELECT|WITH)\b/i;

/**
 * What Prisma's adapter needs of a libSQL client. The stock client prepares each statement afresh, which costs more
 * than running it, and opens a connection for each transaction. The adapter's mutex lets in one caller at a time.
 */
class Connection {
  private opened?: Database.Database;
  private readonly statements = new LRUCache<string, Prepared>({
    maxSize: 300_000,
    sizeCalculation: (_, sql) => sql.length,
    memoMethod: (sql) => this.prepare(sql),
  });

  private isBeginning = false;
  private isTransient = false;

  constructor(url: string) {
    this.opened = new Database(fileURLToPath(url), { timeout: LOCK_WAIT_MS });
  }

  async execute({ sql, args }: Statement): Promise<ReturnType<Prepared>> {
    if (this.isBeginning) await this.begin(sql);
    const isWrite = WRITE.test(sql);
    if (!isWrite && !READ.test(sql)) {
      // It may change the schema, and a PRAGMA acts when it is prepared.
      this.statements.clear();
      return this.prepare(sql)(args);
    }
    const statement = this.statements.memo(sql);
    if (!isWrite || this.database.inTransaction) return statement(args);
    try {
      await this.transaction().begin(sql);
      const result = statement(args);
      this.commit();
      return result;
    } finally {
      this.rollback();
    }
  }

  async executeMultiple(script: string): Promise<void> {
    this.statements.clear();
    this.database.exec(script);
  }

  /** It begins with its first statement, which says whether it is transient. */
  transaction(): this {
    this.isBeginning = true;
    return this;
  }

  commit(): void {
    try {
      if (!this.isBeginning) this.database.exec("COMMIT");
    } finally {
      this.rollback();
    }
  }

  /** SQLite has already rolled back after some errors, and not after others. */
  rollback(): void {
    this.isBeginning = false;
    if (this.database.inTransaction) this.database.exec("ROLLBACK");
    if (this.isTransient) this.database.exec("PRAGMA synchronous = FULL");
    this.isTransient = false;
  }

  close(): void {
    this.statements.clear();
    this.opened?.close();
    this.opened = undefined;
  }

  private get database(): Database.Database {
    if (!this.opened) throw new Error("The database is closed.");
    return this.opened;
  }

  /**
   * Takes the write lock at the start: a deferred transaction fails when another thread writes between its first
   * read and first write. SQLite's own wait for the lock would put the whole thread to sleep.
   */
  private async begin(firstSql: string): Promise<void> {
    this.isTransient = firstSql.trimStart().startsWith(TRANSIENT);
    const setting = `PRAGMA synchronous = ${this.isTransient ? "NORMAL" : "FULL"}`;
    for (const start = performance.now(); this.isBeginning;) {
      try {
        this.database.exec(`${setting}; PRAGMA busy_timeout = 0; BEGIN IMMEDIATE`);
        this.isBeginning = false;
      } catch (error) {
        const waited = performance.now() - start;
        if (!(error as { code?: string }).code?.startsWith("SQLITE_BUSY") || waited > LOCK_WAIT_MS)
          throw error;
        await sleep(Math.min(1 + waited / 20, 10));
      } finally {
        this.database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
      }
    }
  }

  private prepare(sql: string): Prepared {
    const statement = this.database.prepare(sql);
    const described = statement.columns();
    const columns = described.map(({ name }) => name);
    const columnTypes = described.map(({ type }) => type ?? "");
    if (columns.length > 0) statement.raw(true);
    return (args) => {
      const values = args.map((arg) => (typeof arg === "boolean" ? Number(arg) : arg));
      if (columns.length === 0)
        return { columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes };
      const rows = (statement.all(values) as unknown[][]).map((row) =>
        row.map((value) => (value instanceof Buffer ? value.buffer : value)),
      );
      return { columns, columnTypes, rows, rowsAffected: 0 };
    };
  }
}

class SqliteAdapter extends PrismaLibSql {
  override createClient({ url }: { url: string }): Client {
    return new Connection(url) as unknown as Client;
  }
}

export const sqliteAdapter = (url: string): PrismaLibSql => new SqliteAdapter({ url });
