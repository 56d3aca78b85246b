/** Hints between this process's threads. One may be lost: the database is the truth, and sweeps read it. */
export type Signal =
  | { type: "runDue"; runId: string; robotId: string }
  | { type: "runEnded"; runId: string; robotId: string; cancelled?: boolean }
  | { type: "deliveriesDue" };

const CHANNEL = "rowcall";

/** Send after the transaction that the signal speaks of has committed. */
export function signal(message: Signal): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(message);
  channel.close();
}

/** Returns the function that stops listening. */
export function onSignal(listener: (message: Signal) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.addEventListener("message", (event: MessageEvent<Signal>) => listener(event.data));
  return () => channel.close();
}
