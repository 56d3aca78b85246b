import { createContext, Script } from "node:vm";
import { Failure } from "@/lib/schemas/failure";

const BATCH_SIZE = 2_000;

// The context isolates nothing. It is here for `timeout`, the one way to interrupt a running expression.
const context = createContext({ work: undefined });
const callWork = new Script("work()");

/**
 * Runs synchronous `work`, and interrupts it with a Failure after `ms`. `what` starts the message:
 * `The pattern of "price"`. Each call starts a watchdog thread, so wrap batches, not single values.
 */
export function withDeadline<T>(ms: number, what: string, work: () => T): T {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: Math.ceil(ms), displayErrors: false }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Failure(
      "limit_passed",
      `${what} passed its time limit of ${Math.round(ms / 100) / 10} s and was stopped. Make it simpler: nested repeats, such as (a+)+, can take for ever.`,
    );
  } finally {
    context.work = undefined;
  }
}

/** Maps `items` with `ms` for each batch of them, so that a long job finishes and a stuck one does not. */
export function mapWithDeadline<Item, Result>(
  ms: number,
  what: string,
  items: readonly Item[],
  map: (item: Item) => Result,
): Result[] {
  const results: Result[] = [];
  while (results.length < items.length) {
    const end = Math.min(results.length + BATCH_SIZE, items.length);
    withDeadline(ms, what, () => {
      while (results.length < end) results.push(map(items[results.length]));
    });
  }
  return results;
}
