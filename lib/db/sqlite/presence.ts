import Database from "libsql";

/** Kept, because a connection that is collected lets go of its lock. */
const held: Database.Database[] = [];

/**
 * Holds a shared lock on `file` until this process ends, however it ends. If no other process holds one,
 * `whenAlone` runs first, and newcomers wait for it.
 */
export async function announcePresence(file: string, whenAlone: () => Promise<void>): Promise<void> {
  const lock = new Database(file, { timeout: 0 });
  held.push(lock);
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
  }
  if (lock.inTransaction) await whenAlone().finally(() => lock.exec("ROLLBACK"));
  lock.exec("PRAGMA busy_timeout = 30000; BEGIN");
  lock.prepare("SELECT count(*) FROM sqlite_master").all();
}
