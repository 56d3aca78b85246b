import { deflateSync, inflateSync } from "node:zlib";

/**
 * An ordered list of version ids, as pairs of first id and length. Versions get consecutive ids in source order,
 * so a table of a million rows with a new row at the top is two pairs.
 */
export type IdRanges = number[];

/** Appends ids, joining them to the last range when they continue it. */
export function appendIds(ranges: IdRanges, first: number, length = 1): void {
  if (length <= 0) return;
  const last = ranges.length - 2;
  if (last >= 0 && ranges[last] + ranges[last + 1] === first) ranges[last + 1] += length;
  else ranges.push(first, length);
}

export function toRanges(ids: Iterable<number>): IdRanges {
  const ranges: IdRanges = [];
  for (const id of ids) appendIds(ranges, id);
  return ranges;
}

export function listIds(ranges: IdRanges): number[] {
  const ids: number[] = [];
  for (let at = 0; at < ranges.length; at += 2)
    for (let id = ranges[at]; id < ranges[at] + ranges[at + 1]; id++) ids.push(id);
  return ids;
}

export function countIds(ranges: IdRanges): number {
  let count = 0;
  for (let at = 1; at < ranges.length; at += 2) count += ranges[at];
  return count;
}

/** Cuts the list into consecutive parts of `size` ids, after skipping `offset`. */
export function* splitIds(ranges: IdRanges, size: number, offset = 0): Generator<IdRanges, undefined> {
  let part: IdRanges = [];
  let room = size;
  for (let at = 0; at < ranges.length; at += 2) {
    let used = Math.min(offset, ranges[at + 1]);
    offset -= used;
    while (used < ranges[at + 1]) {
      const length = Math.min(room, ranges[at + 1] - used);
      part.push(ranges[at] + used, length);
      used += length;
      room -= length;
      if (room > 0) break;
      yield part;
      [part, room] = [[], size];
    }
  }
  if (part.length > 0) yield part;
}

/** The ids that lie in any of the ascending `[from, to)` intervals, in the list's order. */
export function idsWithin(ranges: IdRanges, intervals: [from: number, to: number][]): IdRanges {
  const within: IdRanges = [];
  for (let at = 0; at < ranges.length; at += 2) {
    for (const [from, to] of intervals) {
      const first = Math.max(ranges[at], from);
      appendIds(within, first, Math.min(ranges[at] + ranges[at + 1], to) - first);
    }
  }
  return within;
}

/** The ids below `limit` that the list lacks, ascending. */
export function idsMissing(ranges: IdRanges, limit: number): IdRanges {
  const starts = Array.from({ length: ranges.length / 2 }, (_, index) => index * 2);
  const missing: IdRanges = [];
  let next = 0;
  for (const at of starts.sort((a, b) => ranges[a] - ranges[b])) {
    appendIds(missing, next, Math.min(ranges[at], limit) - next);
    next = ranges[at] + ranges[at + 1];
  }
  appendIds(missing, next, limit - next);
  return missing;
}

/** Deflated JSON, each first id written as its distance from the one before. The checksum reveals damage. */
export function encodeIds(ranges: IdRanges): Uint8Array<ArrayBuffer> {
  const steps = ranges.map((value, at) => (at > 0 && at % 2 === 0 ? value - ranges[at - 2] : value));
  return new Uint8Array(deflateSync(JSON.stringify(steps), { level: 3 }));
}

export function decodeIds(bytes: Uint8Array): IdRanges {
  const ranges: IdRanges = JSON.parse(inflateSync(bytes).toString());
  for (let at = 2; at < ranges.length; at += 2) ranges[at] += ranges[at - 2];
  return ranges;
}
