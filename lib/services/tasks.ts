import { Failure } from "@/lib/schemas/failure";
import type { Pool, TaskOutcome } from "./kernel/runtime";

/** Each function that `offload` can hand to another thread, and its module. A thread loads only what it is asked for. */
const modules = {
  performRun: () => import("./runs/perform"),
  commitHeldRun: () => import("./runs/accept"),
  queuePush: () => import("./runs/push"),
  previewFirstPage: () => import("./runs/preview"),
  hasChromium: () => import("./instance/chromium"),
  recipeIssues: () => import("@/lib/extract/issues"),
  scanRows: () => import("./rows/scan"),
  keepUp: () => import("./upkeep/keep-up"),

  sendLane: () => import("./deliveries/lanes"),
  sendDigests: () => import("./deliveries/digest"),
  send: () => import("./deliveries/send"),
  checkAddress: () => import("./deliveries/check-address"),
  previewDraft: () => import("./triggers/sample"),
  backtestDraft: () => import("./triggers/backtest"),

  detectSource: () => import("./detect/detect-source"),
  findRepair: () => import("./detect/find-repair"),
  findAdvice: () => import("./detect/find-advice"),

  loadPickerPage: () => import("./picker/tasks"),
  samplePickerPage: () => import("./picker/tasks"),
  applyPick: () => import("./picker/tasks"),
  inertPickerPage: () => import("./picker/inert-tasks"),
  inertAsset: () => import("./picker/inert-tasks"),
  inertRunPage: () => import("./picker/inert-tasks"),

  readTimeline: () => import("./history/read-timeline"),
  diffRuns: () => import("./history/diff-runs"),
  counterWidget: () => import("./dashboards/widgets/counter"),
  seriesWidget: () => import("./dashboards/widgets/series"),
  moversWidget: () => import("./dashboards/widgets/movers"),
};

type Exports<Name extends keyof typeof modules> = Awaited<ReturnType<(typeof modules)[Name]>>;
/** Pages import only this type, and so bundle no parser. */
export type Tasks = { [Name in keyof typeof modules]: Exports<Name>[Name & keyof Exports<Name>] };

type Task = (...args: unknown[]) => unknown;
const loaded = new Map<string, Task>();

export async function runTaskHere(_pool: Pool, name: string, args: unknown[]): Promise<TaskOutcome> {
  if (!loaded.has(name)) loaded.set(name, Reflect.get(await modules[name as keyof Tasks](), name));
  try {
    return { value: await loaded.get(name)!(...args) };
  } catch (error) {
    if (error instanceof Failure) return { failure: error.toJSON() };
    throw error;
  }
}
