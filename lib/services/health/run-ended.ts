import type { Tx } from "@/lib/db/client";
import type { RunEnding } from "../runs/outcome";

export async function noteRunEnded(_tx: Tx, _ending: RunEnding): Promise<void> {}
