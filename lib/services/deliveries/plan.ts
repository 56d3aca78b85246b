import type { Tx } from "@/lib/db/client";
import type { RunOutcome } from "../runs/outcome";

export async function planDeliveries(_outcome: RunOutcome): Promise<((tx: Tx) => Promise<void>) | undefined> {
  return undefined;
}
