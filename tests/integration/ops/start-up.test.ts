import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { dialect, testStore } from "../../support/database";
import { createDatabase, psql } from "../../support/postgres";
import { freePort } from "../../support/product";
import { laterVersion, prepare, withTeam } from "./support";

async function usedStore() {
  const store = await testStore();
  const db = await withTeam(store);
  if (dialect === "sqlite") await db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
  return { store, db, file: (name) => join(store.ROWCALL_DATA_DIR, name) };
}

/** A refusal must not leave things so that the next start goes through. */
async function expectRefusal(store, message) {
  await expect(prepare(store)).rejects.toThrow(message);
  await expect(prepare(store)).rejects.toThrow(message);
}

test("the key is made once, for its owner alone", async () => {
  const { store, file } = await usedStore();
  expect(await prepare(store)).toBe(readFileSync(file("secret.key"), "utf8"));
  expect(statSync(file("secret.key")).mode & 0o777).toBe(0o600);
});

test("a missing, empty or wrong key stops start-up, and the right one can come from a setting", async () => {
  const { store, file } = await usedStore();
  const key = await prepare(store);
  await expectRefusal(
    { ...store, ROWCALL_SECRET_KEY: "k".repeat(32) },
    "key in ROWCALL_SECRET_KEY is not the one",
  );
  writeFileSync(file("secret.key"), "another key");
  await expectRefusal(store, /secret\.key is not the one/);
  truncateSync(file("secret.key"));
  await expectRefusal(store, /secret\.key is missing/);
  rmSync(file("secret.key"));
  await expectRefusal(store, /secret\.key is missing/);
  expect(await prepare({ ...store, ROWCALL_SECRET_KEY: key })).toBe(key);
  expect(existsSync(file("secret.key"))).toBe(false);
});

test("a database from a newer version stops start-up", async () => {
  const { store } = await usedStore();
  await prepare(store, await laterVersion());
  await expectRefusal(store, "from a newer version of Rowcall");
});

test("a lost table stops start-up", async () => {
  const { store, db } = await usedStore();
  await db.$executeRaw`DROP TABLE "RowVersion"`;
  await expectRefusal(store, "damaged: its table RowVersion is gone");
});

describe.runIf(dialect === "sqlite")("a SQLite file", () => {
  function overwritePages(path) {
    const handle = openSync(path, "r+");
    writeSync(handle, Buffer.alloc(8192, 0xff), 0, 8192, statSync(path).size - 8192);
    closeSync(handle);
  }

  test.each([
    ["deleted", (path) => rmSync(path), "missing or empty"],
    ["cut to nothing", (path) => truncateSync(path), "missing or empty"],
    ["cut to one byte", (path) => truncateSync(path, 1), /missing or empty|is damaged/],
    ["cut in half", (path) => truncateSync(path, statSync(path).size / 2), "is damaged"],
    ["replaced by text", (path) => writeFileSync(path, "not SQLite\n".repeat(500)), "is damaged"],
    ["partly overwritten", overwritePages, "is damaged"],
  ])("that was %s stops start-up", async (_, harm, message) => {
    const [{ db, file }, store] = [await usedStore(), await testStore()];
    const path = join(store.ROWCALL_DATA_DIR, "rowcall.db");
    await db.$executeRaw`VACUUM INTO ${path}`;
    for (const name of ["secret.key", "database.txt"])
      writeFileSync(join(store.ROWCALL_DATA_DIR, name), readFileSync(file(name)));
    harm(path);
    await expectRefusal(store, message);
  });
});

describe.runIf(dialect === "postgresql")("PostgreSQL", () => {
  test("an emptied database, or a forgotten DATABASE_URL, stops start-up", async () => {
    const { store } = await usedStore();
    await expectRefusal({ ...store, DATABASE_URL: undefined }, "has been in use with postgresql://");
    await psql(store.DATABASE_URL, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    await expectRefusal(store, "missing or empty");
  });

  test("a second machine needs the first one's key", async () => {
    const [{ store }, folder] = [await usedStore(), await testStore("sqlite")];
    await expectRefusal({ ...store, ...folder }, "ROWCALL_SECRET_KEY");
    const key = await prepare(store);
    expect(await prepare({ ...store, ...folder, ROWCALL_SECRET_KEY: key })).toBe(key);
  });

  test("one that cannot hold every character is refused", async () => {
    const DATABASE_URL = await createDatabase(inject("postgres"), "ENCODING 'LATIN1' TEMPLATE template0");
    await expectRefusal({ ...(await testStore("sqlite")), DATABASE_URL }, "encoding is LATIN1");
  });

  test("an unreachable server is named without its password", async () => {
    const address = `127.0.0.1:${await freePort()}/rowcall`;
    const store = {
      ...(await testStore("sqlite")),
      DATABASE_URL: `postgresql://me:hunter2hunter2@${address}`,
    };
    const { message } = await prepare(store).catch((error) => error);
    expect(message).toMatch(new RegExp(`postgresql://${address}: .*(ECONNREFUSED|reach)`));
    expect(message).not.toContain("hunter2");
  });
});
