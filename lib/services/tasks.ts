import { Failure } from "@/lib/schemas/failure";
import { deliveryTasks } from "./deliveries/tasks";
import { detectTasks } from "./detect/tasks";
import { historyTasks } from "./history/tasks";
import type { Pool, TaskOutcome } from "./kernel/runtime";
import { pickerTasks } from "./picker/tasks";
import { runTasks } from "./runs/tasks";

/** Work that `offload` can hand to another thread. Pages import only its type, and so bundle no parser. */
const tasks = { ...runTasks, ...deliveryTasks, ...detectTasks, ...pickerTasks, ...historyTasks };
export type Tasks = typeof tasks;

export async function runTaskHere(_pool: Pool, name: string, args: unknown[]): Promise<TaskOutcome> {
  try {
    return { value: await (tasks[name as keyof Tasks] as (...given: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof Failure) return { failure: error.toJSON() };
    throw error;
  }
}
