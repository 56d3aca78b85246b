import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { Failure } from "@/lib/schemas/failure";
import { connectionFailure } from "./errors";
import type { Network } from "./network";
import { canonicalHost, isAllowed, privateAddressFailure } from "./policy";

async function allowedAddresses(network: Network, host: string): Promise<LookupAddress[]> {
  const name = canonicalHost(host);
  const found = isIP(name) ? [{ address: name, family: isIP(name) }] : await lookup(name, { all: true });
  const allowed = found.filter(({ address }) => isAllowed(network.allowHosts, name, address));
  if (allowed.length === 0) throw privateAddressFailure(name);
  return allowed.toSorted((a, b) => a.family - b.family);
}

/** A checked address of `host`. Connect to this, not to the name, which may resolve elsewhere next time. */
export async function resolveAllowed(network: Network, host: string): Promise<string> {
  try {
    return (await allowedAddresses(network, host))[0].address;
  } catch (error) {
    throw connectionFailure(error, host);
  }
}

/** A socket's `lookup` that yields only allowed addresses. Sockets skip it for a literal: see `checkLiteral`. */
export function guardedLookup(network: Network): LookupFunction {
  return (host, options, callback) => {
    allowedAddresses(network, host).then(
      (found) => (options.all ? callback(null, found) : callback(null, found[0].address, found[0].family)),
      (error: Error) => callback(error, []),
    );
  };
}

export function checkLiteral(network: Network, host: string): void {
  const name = canonicalHost(host);
  if (isIP(name) && !isAllowed(network.allowHosts, name)) throw privateAddressFailure(name);
}

/** A proxy resolves names itself, and may know some that this machine does not. */
export async function checkBehindProxy(network: Network, host: string): Promise<void> {
  await allowedAddresses(network, host).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
  });
}
