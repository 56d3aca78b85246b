import { isIP } from "node:net";

/**
 * Rowcall serves no TLS, so an https address means that a proxy stands in front. Counting attempts by the proxy's
 * own address would let one guesser lock everybody out. The last forwarded entry is the one that the proxy wrote.
 */
export function clientAddress(headers: Headers, publicUrl: string): string {
  const forwarded = headers.get("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  if (publicUrl.startsWith("https:") && isIP(forwarded)) return forwarded;
  return headers.get("x-rowcall-client") ?? "unknown";
}
