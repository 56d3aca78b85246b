import { expect, test } from "vitest";
import { mapWithDeadline, withDeadline } from "@/lib/conditions/deadline";
import { compileValueTest } from "@/lib/conditions/value";

test.each([
  ["equals", "10", [10, "10", " 10 "], ["10.0", 100, null, true]],
  ["equals", 10, [10, "10.0"], ["ten", null]],
  ["equals", "0", [0], [null, "", false]],
  ["equals", "True", [true], [false, "true"]],
  ["equals", "Oak desk", ["Oak\u00a0 desk", ["Elm", "Oak desk"]], ["oak desk"]],
  ["notEquals", "a", ["b", null], ["a"]],
  ["contains", "DESK", ["Oak desk", { name: "desk" }], ["Oak", null]],
  ["notContains", "null", [null, "a"], ["Null"]],
  ["matches", "^\\d+$", [12, "12"], ["a1", null]],
  ["empty", undefined, [null, " ", []], [0, false, "a"]],
  ["notEmpty", undefined, [0, false], [null, ""]],
  ["above", "9", [10, "10"], [9, null, "many", true, "2024-01-01"]],
  ["below", 1, [0, -1], [1, null, "", false]],
  ["above", "2024-02-01", ["2024-02-02", "2024-02-01 00:01"], ["2024-02-01", "2024-02-01T00:30+01:00", 1e15]],
])("%s %j", (op, operand, passing, failing) => {
  expect([...passing, ...failing].filter(compileValueTest(op, operand))).toEqual(passing);
});

test("a deadline interrupts stuck work, and lets results and errors through", () => {
  expect(() => withDeadline(100, "The pattern", () => /^(a+)+$/.test(`${"a".repeat(60)}!`))).toThrow(
    /^The pattern passed its time limit of 0.1 s/,
  );
  expect(withDeadline(10_000, "Outer", () => withDeadline(10_000, "Inner", () => 7))).toBe(7);
  expect(() => withDeadline(10_000, "Work", () => JSON.parse("{"))).toThrow(SyntaxError);
});

test("batches cover every item, in order", () => {
  const items = Array.from({ length: 4_500 }, (_, index) => index);
  expect(mapWithDeadline(10_000, "Work", items, String)).toEqual(items.map(String));
});
