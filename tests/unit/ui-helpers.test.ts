import fc from "fast-check";
import { expect, test } from "vitest";
import { relativeTime } from "@/components/ui/relative-time";
import { localPath, refusalMessage } from "@/lib/schemas/team";

test.each([
  [0, "just now"],
  [3, "just now"],
  [40, "in under a minute"],
  [-300, "5 minutes ago"],
  [-3590, "1 hour ago"],
  [86_390, "in 1 day"],
  [7 * 86_400 - 1, "in 7 days"],
])("%i seconds from now reads %s", (seconds, text) => {
  expect(relativeTime(seconds * 1000, 0)).toBe(text);
});

test("the page after sign-in is always on this site", () => {
  expect(localPath("/robots/a?run=b")).toBe("/robots/a?run=b");
  const pieces = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "\t",
    "%2f",
    "@",
    "?",
    "#",
    "https:",
    "javascript:",
    "blob:",
    "http://rowcall.invalid",
    "other.example",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 6 }), (parts) => {
      expect(new URL(localPath(parts.join("")), "https://here.example").origin).toBe("https://here.example");
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("an unknown error code puts none of its own words on the page", () => {
  expect(refusalMessage("constructor")).toBe(refusalMessage("call this number"));
});
