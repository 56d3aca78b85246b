import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteBudget } from "@/lib/net/budget";

const never = new AbortController().signal;

test("every download ends, and together they hold little more than the budget and the largest", async () => {
  const [BUDGET, SMALL] = [50, 2];
  const sizes = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(sizes, async (lengths) => {
      const budget = new ByteBudget(BUDGET, SMALL);
      let [held, peak] = [0, 0];
      const download = (length) =>
        budget.spend(new AbortController().signal, async (hold) => {
          for (let byte = 0; byte < length; byte++) {
            peak = Math.max(peak, ++held);
            await hold(1);
            await setImmediate();
          }
          held -= length;
          return length;
        });
      expect(await Promise.all(lengths.map(download))).toEqual(lengths);
      expect(peak).toBeLessThanOrEqual(BUDGET + Math.max(...lengths) + lengths.length * (SMALL + 1));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a stalled large download holds up no small one, and a waiting one can be aborted", async () => {
  const budget = new ByteBudget(50, 2);
  void budget.spend(never, (hold) => hold(80).then(() => new Promise(() => {})));
  expect(await budget.spend(never, (hold) => hold(2).then(() => "done"))).toBe("done");
  const controller = new AbortController();
  const waiting = budget.spend(controller.signal, (hold) => hold(10));
  controller.abort(new Error("Timed out"));
  await expect(waiting).rejects.toThrow("Timed out");
});
