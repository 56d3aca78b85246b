import { isDeepStrictEqual } from "node:util";
import { EDITION_ROW } from "./shop";

const describe = (change, id, price, oldPrice) => `${change} ${id}: ${oldPrice} -> ${price}`;
const describeRow = (row) => describe(row["@change"], row.id, row.price, row["old-price"]);

/** Every row of a run that goes from one edition to another, worked out with none of the product's code. */
function rowsBetween(before, after) {
  const changeOf = (id) =>
    !before.has(id) ? "Created" : before.get(id) === after.get(id) ? "Existed" : "Changed";
  return [
    ...[...after].map(([id, price]) => describe(changeOf(id), id, price, before.get(id) ?? null)),
    ...[...before]
      .filter(([id]) => !after.has(id))
      .map(([id, price]) => describe("Deleted", id, price, price)),
  ];
}

/** What is left of `items` when each of `taken` removes one. */
function without(items, taken) {
  const left = [...items];
  for (const item of taken) if (left.includes(item)) left.splice(left.indexOf(item), 1);
  return left;
}

/** Compares one robot's runs (oldest first, with their rows) and messages with the editions of its list. */
export function auditRobot({ editions, runs, messages, acknowledged }) {
  const faults = [];
  const changes = [];
  let seen = -1;
  for (const run of runs.filter(({ status }) => status === "succeeded")) {
    const edition = run.rows.find(({ id }) => id === EDITION_ROW)?.price;
    if (!editions[edition] || edition < seen) {
      faults.push(`run ${run.number} saw edition ${edition} after edition ${seen}`);
      continue;
    }
    const expected = rowsBetween(editions[seen] ?? new Map(), editions[edition]);
    if (!isDeepStrictEqual(run.rows.map(describeRow).sort(), expected.sort()))
      faults.push(`run ${run.number} has rows that are not those from edition ${seen} to ${edition}`);
    for (const [name, count] of Object.entries(run.counts))
      if (expected.filter((row) => row.toLowerCase().startsWith(name)).length !== count)
        faults.push(`run ${run.number} miscounts its ${name} rows`);
    if (seen >= 0) changes.push(...expected.filter((row) => !row.startsWith("Existed")));
    seen = edition;
  }
  if (seen !== editions.length - 1) faults.push(`stuck at edition ${seen} of ${editions.length - 1}`);

  // The product gives up, loudly, on a run that is killed again and again. Nothing else may fail here.
  for (const { number, status, error } of runs)
    if (status !== "succeeded" && !/server stopped \d+ times/.test(error))
      faults.push(`run ${number} is ${status}: ${error}`);
  const runIds = runs.map(({ id }) => id);
  for (const id of without([...acknowledged], runIds)) faults.push(`run ${id} was acknowledged, and is gone`);
  const minutes = runs
    .filter(({ cause }) => cause === "schedule")
    .map(({ createdAt }) => createdAt.slice(0, 16));
  for (const minute of without(minutes, new Set(minutes))) faults.push(`two scheduled runs at ${minute}`);

  const rowsOf = ({ bodies }) => {
    const body = JSON.parse(bodies[0]);
    return (body.data?.rows ?? [body]).map(describeRow);
  };
  for (const row of without(changes, messages.filter(({ accepted }) => accepted > 0).flatMap(rowsOf)))
    faults.push(`lost: ${row}`);
  for (const row of without(messages.flatMap(rowsOf), changes))
    faults.push(`${changes.includes(row) ? "sent under two ids" : "invented"}: ${row}`);
  if (messages.some(({ bodies }) => new Set(bodies).size > 1)) faults.push("a repeat has another body");
  if (messages.some(({ unsigned }) => unsigned > 0)) faults.push("a signature does not verify");
  return { faults, changes: changes.length };
}
