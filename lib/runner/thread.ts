// The entry point of each worker thread.
import { workerData } from "piscina";
import { openRuntime } from "@/lib/services/kernel/open";
import type { TaskOutcome } from "@/lib/services/kernel/runtime";
import { runTaskHere } from "@/lib/services/tasks";

await openRuntime({ ...workerData, runTask: runTaskHere });

export default function runTask(task: Parameters<typeof runTaskHere>): Promise<TaskOutcome> {
  return runTaskHere(...task);
}
