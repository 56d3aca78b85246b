import { LRUCache } from "lru-cache";

/** Keeps the most recent results of `compile`: a robot uses the same few selectors on every page. */
export function memoize<Result extends object>(
  compile: (source: string) => Result,
): (source: string) => Result {
  const cache = new LRUCache<string, Result>({ max: 2_000, memoMethod: (source) => compile(source) });
  return (source) => cache.get(source) ?? cache.memo(source);
}
