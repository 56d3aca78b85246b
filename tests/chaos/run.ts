// npm run chaos -- [--kills 200] [--seed TEXT] [--postgres]
import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { startPostgres } from "../support/postgres";
import { runChaos } from "./chaos";
import { SEVERAL } from "./fleet";

const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "200" },
    seed: { type: "string", default: randomUUID().slice(0, 8) },
    postgres: { type: "boolean" },
  },
});
const [kills, seed] = [Number(values.kills), values.seed];
if (!Number.isInteger(kills) || kills < 1) throw new Error("--kills takes a whole number above 0.");
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const postgres = values.postgres ? await startPostgres({ fsync: true }) : undefined;
console.log(`${kills} kills, seed ${seed}, ${postgres ? `PostgreSQL with ${SEVERAL.join(", ")}` : "SQLite"}`);
try {
  const { faults, counts } = await runChaos({
    seed,
    kills,
    ...(postgres && { roles: SEVERAL, databaseUrl: await postgres.createDatabase() }),
    onKill: (kill) => kill % 10 === 0 && console.log(`${kill} of ${kills}`),
  });
  console.table(counts);
  console.log([...faults, `${faults.length} faults`].join("\n"));
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await postgres?.stop();
}
