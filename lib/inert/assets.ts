/** A style sheet names more addresses, and is made inert in its turn. Media are pictures and fonts. */
export const ASSET_KINDS = ["style", "media"] as const;
export type AssetKind = (typeof ASSET_KINDS)[number];

export interface Assets {
  /** What relative addresses are resolved against. */
  baseUrl: string;
  /** Where to load an http(s) address from. Absent: nothing is loaded. */
  proxied?(url: string, kind: AssetKind): string;
}

/** What stands in for an address that a page loads. Undefined when it is left out. */
export function inertAddress(
  written: string,
  kind: AssetKind,
  { baseUrl, proxied }: Assets,
): string | undefined {
  const address = written.trim();
  if (!address) return undefined;
  if (
    kind === "media" &&
    (address.startsWith("#") || /^data:(image\/|font\/|application\/(x-)?font)/i.test(address))
  )
    return address;
  const url = URL.parse(address, baseUrl);
  if (!url || !proxied || !/^https?:$/.test(url.protocol)) return undefined;
  const { hash } = url;
  url.hash = "";
  return proxied(url.href, kind) + hash;
}

const PICTURE_TYPE =
  /^image\/(png|apng|jpeg|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon|svg\+xml)(?=\s*(;|$))/i;

/** The type to serve media under. A browser uses a font or picture of the general type, and never runs it. */
export const mediaType = (declared = ""): string =>
  PICTURE_TYPE.exec(declared)?.[0].toLowerCase() ?? "application/octet-stream";
