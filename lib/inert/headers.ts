/**
 * The headers of anything from another site that the dashboard serves. They hold even when it is opened
 * outside its frame. It may load from the CSP sources in `assetSources` only, and so never from the API.
 */
export function inertHeaders(contentType: string, assetSources?: string[]): Record<string, string> {
  const from = assetSources?.join(" ") ?? "";
  const policy = [
    // The picker reads the page's elements, and its assets need the session. No script runs to use either.
    assetSources ? "sandbox allow-same-origin" : "sandbox",
    "default-src 'none'",
    `style-src 'unsafe-inline' ${from}`,
    `img-src data: ${from}`,
    `font-src data: ${from}`,
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
  ];
  return {
    "content-type": contentType,
    "content-security-policy": policy.map((directive) => directive.trim()).join("; "),
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
  };
}
