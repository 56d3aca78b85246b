import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import Database from "libsql";
import { LRUCache } from "lru-cache";
import { TRANSIENT } from "../dialect";

export interface Statement {
  sql: string;
  args: unknown[];
}

export interface ResultSet {
  columns: string[];
  columnTypes: string[];
  rows: unknown[][];
  rowsAffected: number;
}

export interface Transaction {
  execute(statement: Statement): Promise<ResultSet>;
  commit(): void;
  /** Does nothing once the transaction has ended. */
  rollback(): void;
}

type Prepared = (args: unknown[]) => ResultSet;

const LOCK_WAIT_MS = 30_000;
const WRITE = /^\s*(\/\*.*\*\/\s*)?(INSERT|UPDATE|DELETE)\b/i;
const READ = /^\s*(SELECT|WITH)\b/i;

/**
 * A thread's one connection, with the methods that Prisma's adapter calls on a libSQL client. The stock client
 * prepares each statement afresh, which costs more than running it, and opens a connection for each transaction.
 */
export class Connection {
  /** The transaction whose turn it is. */
  current?: Transaction;
  private opened?: Database.Database;
  private lastTurn: Promise<void> = Promise.resolve();
  private readonly statements = new LRUCache<string, Prepared>({
    maxSize: 300_000,
    sizeCalculation: (_, sql) => sql.length,
    memoMethod: (sql) => this.prepare(sql),
  });

  constructor(private readonly url: string) {}

  async execute(statement: Statement): Promise<ResultSet> {
    // Inside another caller's transaction, a read would see rows that may yet be rolled back.
    if (READ.test(statement.sql) && !(this.current && this.database.inTransaction))
      return this.run(statement);
    return this.inTransaction(async (transaction) =>
      WRITE.test(statement.sql) && !this.database.inTransaction
        ? transaction.execute(statement)
        : this.run(statement),
    );
  }

  async inTransaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const transaction = await this.transaction();
    try {
      const result = await work(transaction);
      transaction.commit();
      return result;
    } finally {
      transaction.rollback();
    }
  }

  /** Waits for the earlier ones to end. It begins with its first statement, which says whether it is transient. */
  async transaction(): Promise<Transaction> {
    const earlier = this.lastTurn;
    let endTurn!: () => void;
    this.lastTurn = new Promise((resolve) => (endTurn = resolve));
    await earlier;

    let beginning: Promise<void> | undefined;
    let isTransient = false;
    const refuseEnded = (): void => {
      // After some errors, SQLite has rolled back by itself.
      if (this.current !== transaction || (beginning && !this.database.inTransaction))
        throw new Error("The transaction has already ended.");
    };
    const transaction: Transaction = {
      execute: async (statement) => {
        if (!beginning) {
          refuseEnded();
          isTransient = statement.sql.trimStart().startsWith(TRANSIENT);
          beginning = this.begin(transaction, isTransient);
        }
        await beginning;
        refuseEnded();
        return this.run(statement);
      },
      commit: () => {
        try {
          refuseEnded();
          if (beginning) this.database.exec("COMMIT");
        } finally {
          transaction.rollback();
        }
      },
      rollback: () => {
        if (this.current !== transaction) return;
        this.current = undefined;
        endTurn();
        if (beginning && this.opened?.inTransaction) this.opened.exec("ROLLBACK");
        if (isTransient) this.opened?.exec("PRAGMA synchronous = FULL");
      },
    };
    return (this.current = transaction);
  }

  close(): void {
    this.statements.clear();
    this.opened?.close();
    this.opened = undefined;
  }

  private get database(): Database.Database {
    return (this.opened ??= new Database(fileURLToPath(this.url), { timeout: LOCK_WAIT_MS }));
  }

  /**
   * Takes the write lock at the start: a deferred transaction fails when another thread writes between its first
   * read and first write. SQLite's own wait for the lock would put the whole thread to sleep.
   */
  private async begin(transaction: Transaction, isTransient: boolean): Promise<void> {
    const setting = `PRAGMA synchronous = ${isTransient ? "NORMAL" : "FULL"}`;
    for (const start = performance.now(); this.current === transaction;) {
      try {
        return void this.database.exec(`${setting}; PRAGMA busy_timeout = 0; BEGIN IMMEDIATE`);
      } catch (error) {
        const isBusy = (error as { code?: string }).code?.startsWith("SQLITE_BUSY");
        if (!isBusy || performance.now() - start > LOCK_WAIT_MS) throw error;
      } finally {
        this.database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
      }
      await sleep(Math.min(1 + (performance.now() - start) / 20, 10));
    }
  }

  private run({ sql, args }: Statement): ResultSet {
    if (WRITE.test(sql) || READ.test(sql)) return this.statements.memo(sql)(args);
    // It may change the schema, and a PRAGMA acts when it is prepared.
    this.statements.clear();
    return this.prepare(sql)(args);
  }

  private prepare(sql: string): Prepared {
    // SQLite would take PostgreSQL's `$2` for a name, and number it by where it first appears.
    const statement = this.database.prepare(sql.replace(/\$(?=\d)/g, "?"));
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
