import { log } from "@/lib/services/kernel/runtime";

export interface Loop {
  /** Does the work now, or once more after the current round. */
  wake(): void;
  stop(): Promise<void>;
}

/** Repeats work, one round at a time. An error is logged, and the next round tries again. */
export function startLoop(
  name: string,
  everyMs: number,
  work: () => Promise<unknown>,
  firstAfterMs = 0,
): Loop {
  let round: Promise<void> | undefined;
  let [again, stopped] = [false, false];
  let timer = setTimeout(wake, firstAfterMs);

  function wake(): void {
    if (stopped) return;
    if (round) return void (again = true);
    clearTimeout(timer);
    round = work()
      .then(
        () => {},
        (err) => log().error({ err }, `${name} failed`),
      )
      .finally(() => {
        round = undefined;
        if (!stopped) timer = setTimeout(wake, again ? 0 : everyMs);
        again = false;
      });
  }

  return {
    wake,
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await round;
    },
  };
}
