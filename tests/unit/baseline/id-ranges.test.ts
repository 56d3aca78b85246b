import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeIds, encodeIds, idsMissing, idsWithin, splitIds, toRanges } from "@/lib/baseline/id-ranges";

const expand = (ranges) =>
  ranges.flatMap((first, at) =>
    at % 2 ? [] : Array.from({ length: ranges[at + 1] }, (_, step) => first + step),
  );
const upTo = (limit) => [...Array(limit).keys()];
const ids = fc.oneof(fc.subarray(upTo(40)), fc.shuffledSubarray(upTo(40)));

test("ranges behave like the list of ids that they stand for", () => {
  fc.assert(
    fc.property(ids, fc.integer({ min: 1, max: 9 }), fc.nat(45), (list, size, cut) => {
      const ranges = decodeIds(encodeIds(toRanges(list)));
      expect(expand(ranges)).toEqual(list);
      const parts = [...splitIds(ranges, size, cut)].map(expand);
      expect(parts.flat()).toEqual(list.slice(cut));
      expect(parts.slice(0, -1).every((part) => part.length === size)).toBe(true);
      expect(
        expand(
          idsWithin(ranges, [
            [0, size],
            [size + cut, Infinity],
          ]),
        ),
      ).toEqual(list.filter((id) => id < size || id >= size + cut));
      expect(expand(idsMissing(ranges, cut))).toEqual(upTo(cut).filter((id) => !list.includes(id)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
