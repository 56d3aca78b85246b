import { migrate } from "@/lib/db/migrate";
import { runtime } from "../kernel/runtime";

export async function prepareDatabase(packageRoot: string): Promise<void> {
  const { db, dialect } = runtime();
  await migrate(db, dialect, packageRoot);
}
