import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Piscina } from "piscina";
import type { Runtime } from "@/lib/services/kernel/runtime";

export interface Threads {
  runTask: Runtime["runTask"];
  close(): Promise<void>;
}

/** Threads start when there is work and end when idle. One that runs out of memory takes only its own tasks down. */
export function startThreads(workerData: Pick<Runtime, "settings" | "masterKey">): Threads {
  // V8 would let each heap grow fourfold between collections, and keep hundreds of megabytes of dead pages.
  setFlagsFromString("--heap-growing-percent=50");
  const pool = (maxThreads: number): Piscina =>
    new Piscina({
      filename: new URL("thread.js", import.meta.url).href,
      workerData,
      minThreads: 0,
      maxThreads,
      // Tasks mostly wait on the network, so a thread holds many.
      concurrentTasksPerWorker: 256,
      atomics: "disabled",
      idleTimeout: 90_000,
      // With this much young memory, most pages' trees are dropped before the collector has to copy them.
      resourceLimits: { maxOldGenerationSizeMb: 3072, maxYoungGenerationSizeMb: 48 },
    });
  const pools = { jobs: pool(Math.min(availableParallelism(), 4)), requests: pool(2) };
  return {
    runTask: (...task) => pools[task[0]].run(task),
    close: async () => void (await Promise.all([pools.jobs.destroy(), pools.requests.destroy()])),
  };
}
