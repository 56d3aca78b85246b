import { z } from "zod";
import { patternSchema } from "./common";

/** Tests of one value, shared by a robot's row filters, table filters and trigger conditions. */
export const VALUE_OPS = [
  "equals",
  "notEquals",
  "contains",
  "notContains",
  "matches",
  "empty",
  "notEmpty",
  "above",
  "below",
] as const;
export type ValueOp = (typeof VALUE_OPS)[number];

export const operandSchema = z.union([z.string().max(2000), z.number(), z.boolean()]);
export type Operand = z.infer<typeof operandSchema>;

/** What is wrong with the value given to a test, if anything. */
export function operandProblem(op: ValueOp, value: Operand | undefined): string | undefined {
  if (op === "empty" || op === "notEmpty") return undefined;
  if (value === undefined || value === "") return "Enter a value to compare with.";
  if (op === "matches") return patternSchema.safeParse(String(value)).error?.issues[0].message;
  return undefined;
}

export const filterSchema = z
  .strictObject({ field: z.string(), op: z.enum(VALUE_OPS), value: operandSchema.optional() })
  .superRefine(({ op, value }, context) => {
    const message = operandProblem(op, value);
    if (message) context.addIssue({ code: "custom", path: ["value"], message });
  });
export type Filter = z.infer<typeof filterSchema>;

export const VALUE_OP_LABELS: Record<ValueOp, string> = {
  equals: "is",
  notEquals: "is not",
  contains: "contains",
  notContains: "does not contain",
  matches: "matches the pattern",
  empty: "is empty",
  notEmpty: "is not empty",
  above: "is above",
  below: "is below",
};
