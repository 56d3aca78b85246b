// Plain SQL, for the statements that every run makes. A Prisma query costs several times what SQLite takes to run it.
import type { ApiKey, Revision, Robot, Run, RunPart, RunReport, Snapshot } from "./client";

/** Statements that both databases understand, with `$1` for the first argument. Columns come as Prisma gives them. */
export interface Sql {
  $rows<Row>(text: string, ...args: unknown[]): Promise<Row[]>;
  /** Says how many rows it changed. */
  $change(text: string, ...args: unknown[]): Promise<number>;
}

interface Tables {
  ApiKey: ApiKey;
  Revision: Revision;
  Robot: Robot;
  Run: Run;
  RunPart: RunPart;
  RunReport: RunReport;
  Snapshot: Snapshot;
}

/** An undefined value is left out, as by Prisma. */
export type Values<Table extends keyof Tables> = {
  [Column in keyof Tables[Table]]?: Tables[Table][Column] extends bigint
    ? bigint | number
    : Tables[Table][Column];
};

const given = (values: object): [string, unknown][] =>
  Object.entries(values).filter(([, value]) => value !== undefined);

/** `"name" = $n` for each pair, whose value is added to `args`. */
const equations = (pairs: [string, unknown][], args: unknown[]): string[] =>
  pairs.map(([name, value]) => `"${name}" = $${args.push(value)}`);

/** Here an undefined value matches no row, where Prisma would drop the condition and match them all. */
function conditions(where: object, args: unknown[]): string {
  const pairs = Object.entries(where).map(([name, value]): [string, unknown] => [name, value ?? null]);
  return equations(pairs, args).join(" AND ");
}

export async function findRow<Table extends keyof Tables>(
  sql: Sql,
  table: Table,
  where: Values<Table>,
): Promise<Tables[Table] | undefined> {
  const args: unknown[] = [];
  const text = `SELECT * FROM "${table}" WHERE ${conditions(where, args)}`;
  return (await sql.$rows<Tables[Table]>(text, ...args))[0];
}

/** Dates must be given: the database's own default spells them otherwise than Prisma. */
export async function insertRow<Table extends keyof Tables>(
  sql: Sql,
  table: Table,
  values: Values<Table>,
): Promise<void> {
  const pairs = given(values);
  const [names, places] = [pairs.map(([name]) => `"${name}"`), pairs.map((_, at) => `$${at + 1}`)];
  await sql.$change(
    `INSERT INTO "${table}" (${names}) VALUES (${places})`,
    ...pairs.map(([, value]) => value),
  );
}

/** Says how many rows it changed. */
export function updateRows<Table extends keyof Tables>(
  sql: Sql,
  table: Table,
  where: Values<Table>,
  values: Values<Table>,
): Promise<number> {
  const args: unknown[] = [];
  const text = `UPDATE "${table}" SET ${equations(given(values), args)} WHERE ${conditions(where, args)}`;
  return sql.$change(text, ...args);
}
