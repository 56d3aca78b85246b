import { LRUCache } from "lru-cache";
import { Agent, ProxyAgent, type Dispatcher } from "undici";
import { Failure } from "@/lib/schemas/failure";
import type { Network } from "./network";
import { checkBehindProxy, checkLiteral, guardedLookup } from "./resolve";

// Each request has one deadline of its own, in place of undici's two.
const POOL_OPTIONS = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 128 * 1024 };

/** Kept by policy and proxy, so that a connection opened under one policy never serves another. */
const dispatchers = new LRUCache<string, Dispatcher>({
  max: 64,
  dispose: (dispatcher) => void dispatcher.close().catch(() => {}),
});

export function parseProxy(proxy: string): URL {
  const url = URL.parse(proxy);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Failure("invalid_input", "The proxy is not an http:// or https:// address.");
}

function createDispatcher(network: Network, proxy: string | undefined): Dispatcher {
  const connect = { lookup: guardedLookup(network), autoSelectFamilyAttemptTimeout: 1000 };
  if (!proxy) return new Agent({ ...POOL_OPTIONS, connect });
  return new ProxyAgent({ ...POOL_OPTIONS, uri: proxy, proxyTls: connect, proxyTunnel: false });
}

/** The connection pool for a request to `url`. It connects only to addresses that pass the policy. */
export async function dispatcherFor(network: Network, url: URL, proxy?: string): Promise<Dispatcher> {
  checkLiteral(network, url.hostname);
  if (proxy) {
    checkLiteral(network, parseProxy(proxy).hostname);
    await checkBehindProxy(network, url.hostname);
  }
  const key = JSON.stringify([network.allowHosts, proxy]);
  if (!dispatchers.has(key)) dispatchers.set(key, createDispatcher(network, proxy));
  return dispatchers.get(key)!;
}
