import { compileValueTest } from "@/lib/conditions/value";
import { isEmpty } from "@/lib/diff/values";
import type { Layout } from "@/lib/schemas/robot";
import type { Value } from "@/lib/schemas/rows";
import {
  isCrossingOp,
  isMoveOp,
  isValueOp,
  type Condition,
  type ConditionOp,
  type MoveOp,
} from "@/lib/schemas/trigger";
import { columnOf, readerOf, toNumber, type TriggerRow } from "./columns";
import type { Report } from "./mapping";
import type { Marks, RowState } from "./memory";

/** A row, with what the trigger remembers of it. */
export interface Candidate {
  row: TriggerRow;
  state: RowState;
}

export const isRecordOp = (op: ConditionOp): boolean => op === "lowestEver" || op === "highestEver";
export const needsNumbers = (op: ConditionOp): boolean => isMoveOp(op) || isRecordOp(op) || isCrossingOp(op);

/** The column's value before this run. One that was left out of the comparison counts as unchanged. */
export function valueBefore(row: TriggerRow, column: number): Value {
  if (row.change === "Created") return null;
  return (row.changedColumns.includes(column) ? row.oldCells?.[column] : row.cells[column]) ?? null;
}

function hasMoved(op: MoveOp, from: number, to: number, least: number): boolean {
  const distance = op.startsWith("rose") ? to - from : from - to;
  const needed = op.endsWith("Percent") ? (Math.abs(from) * least) / 100 : least;
  // Binary fractions make 19.90 to 17.91 a hair under 10%.
  const slack = 4 * Number.EPSILON * Math.max(Math.abs(from), Math.abs(to));
  return distance > 0 && distance + slack >= needed;
}

function numberTest({
  op,
  value,
  since,
}: Condition): (before: number, now: number, marks?: Marks) => boolean {
  const bound = Number(value);
  if (isMoveOp(op))
    return (before, now, marks) =>
      hasMoved(op, since === "lastAlert" ? (marks?.alerted ?? before) : before, now, bound);
  if (isCrossingOp(op)) {
    const side = op === "crossedAbove" ? 1 : -1;
    // A price that was "Sold out" in between has crossed all the same.
    return (before, now, marks) =>
      ((marks?.lastNumber ?? before) - bound) * side <= 0 && (now - bound) * side > 0;
  }
  const sign = op === "highestEver" ? 1 : -1;
  return (before, now, marks) => {
    const earlier = [before, marks?.lowest ?? NaN, marks?.highest ?? NaN].filter(
      (past) => !Number.isNaN(past),
    );
    return earlier.length > 0 && earlier.every((past) => (now - past) * sign > 0);
  };
}

export function compileCondition(
  condition: Condition,
  layout: Layout,
  slots: number[],
  report: Report,
): (candidate: Candidate) => boolean {
  const { field, op, value } = condition;
  if (isValueOp(op)) {
    const [read, passes] = [readerOf(layout, field), compileValueTest(op, value)];
    return ({ row }) => passes(read(row));
  }
  const column = columnOf(layout, field);
  if (!needsNumbers(op)) {
    const isWanted = op === "changed" ? () => true : compileValueTest("equals", value);
    return ({ row }) =>
      row.changedColumns.includes(column) &&
      isWanted(op === "changedFrom" ? valueBefore(row, column) : row.cells[column]);
  }
  const passes = numberTest(condition);
  const isWords = (cell: Value): boolean => !isEmpty(cell) && Number.isNaN(toNumber(cell));
  return ({ row, state }) => {
    const [before, now] = [valueBefore(row, column), row.cells[column]];
    if (row.changedColumns.includes(column) && isWords(before) && isWords(now))
      report(
        `A condition needs numbers, but "${field}" holds ${JSON.stringify(String(now).slice(0, 60))}. Give the field the number type.`,
      );
    return row.change !== "Deleted" && passes(toNumber(before), toNumber(now), state.marks?.[slots[column]]);
  };
}
