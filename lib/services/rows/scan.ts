import { LRUCache } from "lru-cache";
import { toRanges, type IdRanges } from "@/lib/baseline/id-ranges";
import { withDeadline } from "@/lib/conditions/deadline";
import { compileValueTest } from "@/lib/conditions/value";
import { isEmpty } from "@/lib/diff";
import { Failure } from "@/lib/schemas/failure";
import { LIMITS } from "@/lib/schemas/limits";
import { oldFieldName, type Layout } from "@/lib/schemas/robot";
import type { RowQuery } from "@/lib/schemas/row-query";
import { CHANGE_FIELD, CHANGES, type ResultRow, type Value } from "@/lib/schemas/rows";
import { db } from "../kernel/runtime";
import { openRunTable, type RunTable } from "./table";

function valueNamed(layout: Layout, name: string): (row: ResultRow) => Value {
  if (name === CHANGE_FIELD) return (row) => row.change;
  const own = layout.fields.findIndex((field) => field.name === name);
  if (own >= 0) return (row) => row.cells[own];
  const old = layout.fields.findIndex(
    (field) => field.role === "value" && oldFieldName(layout, field.name) === name,
  );
  if (old >= 0) return (row) => row.oldCells?.[old] ?? null;
  throw new Failure("invalid_input", `This run has no field named "${name}".`);
}

const textOf = (value: Value): string => (typeof value === "object" ? JSON.stringify(value) : String(value));

function rowTests(layout: Layout, { search, filters = [] }: RowQuery): ((row: ResultRow) => boolean)[] {
  const tests = filters.map(({ field, op, value }) => {
    const [read, test] = [valueNamed(layout, field), compileValueTest(op, value)];
    return (row: ResultRow) => test(read(row));
  });
  const wanted = search?.trim().normalize().toLowerCase();
  if (wanted)
    tests.push(({ cells }) =>
      cells.some((cell) => cell !== null && textOf(cell).toLowerCase().includes(wanted)),
    );
  return tests;
}

type SortKey = number | string | null;

/** Text sorts without regard to case or accents, and digits in it sort as numbers: "Item 9" before "Item 10". */
function sortKey(value: Value): SortKey {
  if (typeof value === "number") return value;
  if (isEmpty(value)) return null;
  return textOf(value)
    .slice(0, 200)
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\d+/g, (match) =>
      match > "9" && match[0] > "9" ? "" : `0${String.fromCharCode(match.length)}${match}`,
    );
}

/** Numbers come before text, and empty values come last in either direction. */
function compareKeys(a: SortKey, b: SortKey, direction: number): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return (typeof a === typeof b ? a < b : typeof a === "number") ? -direction : direction;
}

const KEPT_BYTES = 100_000_000;

/** Somebody who searches a run soon searches it again, and reading its rows is most of the work. */
const recentRows = new LRUCache<string, ResultRow[][]>({
  maxSize: KEPT_BYTES,
  ttl: 60_000,
  ttlAutopurge: true,
});

const roughBytes = (value: Value): number => 24 + (typeof value === "number" ? 0 : textOf(value).length);

async function* rememberedRows(table: RunTable, key: string, ids: IdRanges): AsyncGenerator<ResultRow[]> {
  const recent = recentRows.get(key, { updateAgeOnGet: true });
  if (recent) return yield* recent;
  const batches: ResultRow[][] = [];
  let size = 1;
  for await (const rows of table.rows({ ids })) {
    if (size <= KEPT_BYTES) {
      batches.push(rows);
      for (const { cells } of rows) size += cells.reduce((sum: number, cell) => sum + roughBytes(cell), 200);
    } else batches.length = 0;
    yield rows;
  }
  recentRows.set(key, batches, { size });
}

/** Filters and sorts here, not in SQL, so that both databases give the same answer. Returns version ids. */
export async function scanRows(runId: string, query: RowQuery): Promise<IdRanges> {
  const table = await openRunTable(await db().run.findUniqueOrThrow({ where: { id: runId } }));
  const tests = rowTests(table.layout, query);
  const sortValue =
    query.sort === CHANGE_FIELD
      ? (row: ResultRow): Value => CHANGES.indexOf(row.change)
      : query.sort && valueNamed(table.layout, query.sort);

  const ranges = await table.ids(query.change);
  const found: { id: number; key: SortKey }[] = [];
  let [range, used] = [0, 0];
  for await (const rows of rememberedRows(table, `${runId} ${query.change.join()}`, ranges)) {
    const scan = (): void => {
      for (const row of rows) {
        if (used === ranges[range + 1]) [range, used] = [range + 2, 0];
        const id = ranges[range] + used++;
        if (tests.every((test) => test(row)))
          found.push({ id, key: sortValue ? sortKey(sortValue(row)) : null });
      }
    };
    if (query.filters?.length) withDeadline(LIMITS.patternMs, "A filter's pattern", scan);
    else scan();
  }
  const direction = query.order === "asc" ? 1 : -1;
  if (sortValue) found.sort((a, b) => compareKeys(a.key, b.key, direction));
  return toRanges(found.map(({ id }) => id));
}
