import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { startSite } from "../support/site";
import { randomStream } from "./random";

function isSigned({ body, headers }, secret) {
  try {
    return Boolean(new Webhook(secret).verify(body, headers));
  } catch {
    return false;
  }
}

/**
 * One webhook for each list. They answer late, answer 500 and drop connections at random, up to
 * `failuresPerMessage` times for one message: that decides how far down the real retry schedule it goes.
 */
export async function startReceiver(seed, onRequest) {
  const random = randomStream(seed, "receiver");
  /** By webhook-id. */
  const messages = new Map();
  const receiver = { messages, secrets: [], failuresPerMessage: 1 };
  const site = await startSite(async (request, response) => {
    // A request that a kill cut short never arrived.
    if (!response.req.complete) return undefined;
    onRequest();
    const [id, list] = [request.headers["webhook-id"], Number(request.path.slice(1))];
    if (!messages.has(id)) messages.set(id, { list, bodies: [], failures: 0, accepted: 0, unsigned: 0 });
    const message = messages.get(id);
    message.bodies.push(request.body);
    if (!isSigned(request, receiver.secrets[list])) message.unsigned++;
    const fails = message.failures < receiver.failuresPerMessage && random.chance(0.25);
    message[fails ? "failures" : "accepted"]++;
    await sleep(random.below(random.chance(0.05) ? 1000 : 30));
    if (fails && random.chance(0.3)) return void response.destroy();
    return { status: fails ? 500 : 204 };
  });
  return Object.assign(receiver, { urlFor: (list) => `${site.url}/${list}`, close: site.close });
}
