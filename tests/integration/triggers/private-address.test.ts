import { expect, test } from "vitest";
import { useInstance } from "../../support/instance";
import { desk, scene } from "./scene";

useInstance({ runner: false, env: { ROWCALL_ALLOW_HOSTS: "" } });

test("by default a private address is refused, by number on saving and by name on sending", async () => {
  const { addTrigger, site, run, log } = await scene();
  await expect(addTrigger()).rejects.toThrow("ROWCALL_ALLOW_HOSTS");
  await addTrigger({
    onFirstRun: true,
    channel: { type: "webhook", url: site.url.replace("127.0.0.1", "localhost") },
  });
  await run([desk(1)]);
  expect((await log())[0].lastAttempt.answer).toContain("ROWCALL_ALLOW_HOSTS");
  expect(site.requests).toEqual([]);
});
