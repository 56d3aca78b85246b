import { LRUCache } from "lru-cache";

/** Keeps the most recent results of `compile`: a robot uses the same few selectors on every page. */
export function memoize<Result extends object>(
  compile: (source: string) => Result,
): (source: string) => Result {
  const cache = new LRUCache<string, Result>({ max: 2_000, memoMethod: (source) => compile(source) });
  return (source) => cache.get(source) ?? cache.memo(source);
}

/** Values repeat down a column, so the first few thousand are each read once. */
export function remembering<Given, Reading>(read: (value: Given) => Reading): (value: Given) => Reading {
  const readings = new Map<Given, Reading>();
  return (value) => {
    const reading = readings.get(value) ?? read(value);
    if (readings.size < 5_000) readings.set(value, reading);
    return reading;
  };
}
