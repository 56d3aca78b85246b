import { db } from "../kernel/runtime";

export const databaseAnswers = (): Promise<boolean> =>
  db().$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
