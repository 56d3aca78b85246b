import { PrismaLibSql } from "@prisma/adapter-libsql";
import type { ClientOptions, Database } from "../client";
import { PrismaClient } from "../generated/sqlite/client";
import type { Sql } from "../sql";
import { Connection, type ResultSet, type Transaction } from "./connection";

type Executor = Pick<Transaction, "execute">;

/** By declared type: a stored value as Prisma would give it. */
const READERS: Record<string, (value: never) => unknown> = {
  DATETIME: (text: string) => new Date(text),
  BOOLEAN: Boolean,
  BIGINT: BigInt,
  BLOB: (bytes: ArrayBuffer) => new Uint8Array(bytes),
};

/** A date as Prisma's adapter spells it, since dates are compared as text. */
const stored = (value: unknown): unknown =>
  value instanceof Date ? value.toISOString().replace("Z", "+00:00") : value;

function toObjects({ columns, columnTypes, rows }: ResultSet): Record<string, unknown>[] {
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < columns.length; at++) {
      const read = values[at] === null ? undefined : READERS[columnTypes[at]];
      row[columns[at]] = read ? read(values[at] as never) : values[at];
    }
    return row;
  });
}

function sqlOn(executorFor: (receiver: object) => Executor): Sql {
  return {
    async $rows<Row>(sql: string, ...args: unknown[]) {
      return toObjects(await executorFor(this).execute({ sql, args: args.map(stored) })) as Row[];
    },
    async $change(sql, ...args) {
      return (await executorFor(this).execute({ sql, args: args.map(stored) })).rowsAffected;
    },
  };
}

export function connectSqlite(url: string, options: ClientOptions): Database {
  const connection = new Connection(url);
  const adapter = new (class extends PrismaLibSql {
    override createClient = (): never => connection as never;
  })({ url });

  // Prisma gives each transaction a client of its own. Remembering whose it is keeps a late call out of the next one.
  const transactions = new WeakMap<object, Executor>();
  function executorFor(receiver: object): Executor {
    if (receiver === client) return connection;
    if (!transactions.has(receiver)) transactions.set(receiver, connection.current!);
    return transactions.get(receiver)!;
  }
  const $sqlTransaction: Database["$sqlTransaction"] = (work) =>
    connection.inTransaction((transaction) => work(sqlOn(() => transaction)));
  const prisma = new PrismaClient({ adapter, ...options });
  async function $disconnect(): Promise<void> {
    await prisma.$disconnect();
    connection.close();
  }
  const client: object = prisma.$extends({ client: { ...sqlOn(executorFor), $sqlTransaction, $disconnect } });
  return client as Database;
}
