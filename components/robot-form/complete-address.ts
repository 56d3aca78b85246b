const BARE_ADDRESS = /^([\p{L}\d-]+\.)+\p{L}{2,}(:\d+)?([/?#]\S*)?$/u;

/** People leave out the `https://`. */
export function completeAddress(text: string): string {
  const trimmed = text.trim();
  return BARE_ADDRESS.test(trimmed) ? `https://${trimmed}` : trimmed;
}
