import { normalHeaders } from "@/lib/net/headers";
import { Failure } from "@/lib/schemas/failure";
import type { Source } from "@/lib/schemas/source";
import type { RunSecrets } from "./secrets";

/** What a robot sends along with each request, with its secrets filled in. */
export interface RequestParts {
  headers: Record<string, string>;
  cookies: [name: string, value: string][];
  proxy?: string;
}

function filledEntries(
  kind: string,
  entries: Record<string, string>,
  secrets: RunSecrets,
): [name: string, value: string][] {
  return Object.entries(entries).map(([name, written]) => {
    const value = secrets.fill(written).trim();
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
      throw new Failure("invalid_input", `The ${kind} ${name} must be one line of Latin characters.`);
    return [name, value];
  });
}

export function requestParts(source: Source, secrets: RunSecrets): RequestParts {
  // A secret is either the whole address of the proxy, or a name or password inside it.
  const spell = source.proxy?.startsWith("{{") ? undefined : encodeURIComponent;
  return {
    headers: Object.fromEntries(filledEntries("header", normalHeaders(source.headers), secrets)),
    cookies: filledEntries("cookie", source.cookies ?? {}, secrets),
    proxy: source.proxy ? secrets.fill(source.proxy, spell) : undefined,
  };
}

export function bodyType(source: Source): string {
  const looksLikeJson = /^\s*(\{\s*["}]|\[)/.test(source.body ?? "");
  return (
    normalHeaders(source.headers)["content-type"] ??
    (looksLikeJson ? "application/json" : "application/x-www-form-urlencoded")
  );
}
