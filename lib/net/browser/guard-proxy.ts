import type { lookup } from "node:dns";
import { Agent } from "node:http";
import type { Failure } from "@/lib/schemas/failure";
import { parseProxy } from "../dispatcher";
import type { Network } from "../network";
import { canonicalHost } from "../policy";
import { checkBehindProxy, guardedLookup, resolveAllowed } from "../resolve";

/** The proxy answers with these in place of a site that it could not reach. */
export const isProxyStatus = (status: number): boolean => status >= 590 && status <= 599;

export interface GuardProxy {
  url: string;
  /** Why hosts were not connected to. */
  refusals: Map<string, Failure>;
  close(): Promise<void>;
}

const MAX_REFUSALS = 1000;

/**
 * A proxy on loopback that applies the address policy to all that a browser loads. Request interception
 * would miss redirects, WebSockets and workers, and could not see the address that is connected to.
 */
export async function startGuardProxy(network: Network, upstream?: string): Promise<GuardProxy> {
  if (upstream) await resolveAllowed(network, parseProxy(upstream).hostname);
  const { RequestError, Server } = await import("proxy-chain");
  const refusals = new Map<string, Failure>();
  const httpAgent = new Agent({ keepAlive: true, timeout: 2000 });
  const dnsLookup = guardedLookup(network) as typeof lookup;
  const server = new Server({
    host: "127.0.0.1",
    port: 0,
    async prepareRequestFunction({ hostname }) {
      try {
        await (upstream ? checkBehindProxy : resolveAllowed)(network, hostname);
      } catch (error) {
        if (refusals.size < MAX_REFUSALS) refusals.set(canonicalHost(hostname), error as Failure);
        throw new RequestError((error as Failure).message, 599);
      }
      return { upstreamProxyUrl: upstream, dnsLookup, httpAgent };
    },
  });
  await server.listen();
  return {
    url: `http://127.0.0.1:${server.port}`,
    refusals,
    async close() {
      httpAgent.destroy();
      await server.close(true);
    },
  };
}
