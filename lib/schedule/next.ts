import { Cron } from "croner";
import type { Schedule } from "@/lib/schemas/schedule";

export function nextRuns({ cron, timeZone }: Schedule, count: number, from: Date): Date[] {
  return new Cron(cron, { timezone: timeZone }).nextRuns(count, from);
}
