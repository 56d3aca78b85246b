import { Failure } from "@/lib/schemas/failure";
import type { Tasks } from "../tasks";
import { runtime, type Pool } from "./runtime";

/**
 * Runs a task of `lib/services/tasks.ts` away from the thread that serves pages.
 * Arguments and the result are copied between threads, so they are plain data.
 */
export async function offload<Name extends keyof Tasks>(
  pool: Pool,
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const outcome = await runtime().runTask(pool, name, args);
  if ("failure" in outcome)
    throw new Failure(outcome.failure.code, outcome.failure.message, outcome.failure.issues);
  return outcome.value as Awaited<ReturnType<Tasks[Name]>>;
}
