import { mapWithDeadline } from "@/lib/conditions/deadline";
import { Failure } from "@/lib/schemas/failure";
import { LIMITS } from "@/lib/schemas/limits";
import type { Layout } from "@/lib/schemas/robot";
import type { Condition, Rules } from "@/lib/schemas/trigger";
import { columnOf, toNumber, type TriggerRow } from "./columns";
import { compileCondition, isRecordOp, valueBefore, type Candidate } from "./conditions";
import { countRun, wait } from "./lasting";
import type { Report } from "./mapping";
import { Memory, type Marks } from "./memory";

const isFromLastAlert = ({ since }: Condition): boolean => since === "lastAlert";
const isRecord = ({ op }: Condition): boolean => isRecordOp(op);

/** Whether the rules look back past the day when the trigger was made. */
export const needsHistory = (rules: Rules): boolean => rules.onlyNeverSeen || rules.when.some(isRecord);

export const needsMemory = (rules: Rules): boolean =>
  needsHistory(rules) || rules.lastingRuns > 1 || rules.when.some(isFromLastAlert);

/** Picks the rows that a trigger sends, run after run. */
export class Selector {
  readonly memory: Memory;
  private readonly remembers: boolean;
  private readonly alertColumns: number[];
  private readonly recordColumns: number[];

  constructor(
    private readonly rules: Rules,
    private readonly layout: Layout,
    storedMemory?: string,
  ) {
    const columnsOf = (conditions: Condition[]): number[] =>
      conditions.map(({ field }) => columnOf(layout, field));
    this.memory = new Memory(layout, storedMemory);
    this.remembers = needsMemory(rules) || storedMemory !== undefined;
    this.alertColumns = columnsOf(rules.when.filter(isFromLastAlert));
    this.recordColumns = columnsOf(rules.when.filter(isRecord));
  }

  /** Learns from rows that fire nothing: those of the past, of a first run, or of a run after an edit. */
  recall(rows: Iterable<TriggerRow>): void {
    if (!this.remembers) return;
    for (const row of rows) {
      const state = this.memory.follow(row);
      delete state.waiting;
      this.learn({ row, state });
    }
  }

  /** Call it once for each run that succeeded, even one with no change: it counts them. */
  select(rows: Iterable<TriggerRow>, report: Report): TriggerRow[] {
    const { on, onlyNeverSeen } = this.rules;
    const candidates = this.settle(rows);
    const wanted = candidates.filter(
      ({ row, state }) =>
        on.includes(row.change) && !(onlyNeverSeen && row.change === "Created" && state.seen),
    );
    const picked = this.passing(wanted, report);
    if (this.remembers) {
      const alerted = new Set(picked);
      for (const candidate of candidates) {
        this.markAlert(candidate, alerted.has(candidate));
        this.learn(candidate);
      }
    }
    return picked.map(({ row }) => row);
  }

  private settle(rows: Iterable<TriggerRow>): Candidate[] {
    const { memory, layout } = this;
    const { lastingRuns } = this.rules;
    const candidates: Candidate[] = [];
    for (const row of rows) {
      const state = this.remembers ? memory.follow(row) : {};
      if (row.change !== "Existed" && (lastingRuns > 1 || state.waiting)) wait(state, row, memory.slots);
      else candidates.push({ row, state });
    }
    for (const state of memory.states()) {
      const row = countRun(state, lastingRuns, layout, memory.slots);
      if (row) candidates.push({ row, state });
    }
    return candidates;
  }

  private passing(candidates: Candidate[], report: Report): Candidate[] {
    const { when, match } = this.rules;
    if (when.length === 0) return candidates;
    const tests = when.map((condition) =>
      compileCondition(condition, this.layout, this.memory.slots, report),
    );
    const passes = (candidate: Candidate): boolean =>
      tests[match === "any" ? "some" : "every"]((test) => test(candidate));
    if (!when.some(({ op }) => op === "matches")) return candidates.filter(passes);
    try {
      const verdicts = mapWithDeadline(LIMITS.patternMs, "A condition's pattern", candidates, passes);
      return candidates.filter((_, index) => verdicts[index]);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      report(`No row of this run was sent. ${error.message}`);
      return [];
    }
  }

  private marksOf({ state }: Candidate, column: number): Marks {
    return ((state.marks ??= {})[this.memory.slots[column]] ??= {});
  }

  /** Until a row's first alert, moves are measured from its value when the trigger first met it. */
  private markAlert(candidate: Candidate, alerted: boolean): void {
    const { row, state } = candidate;
    if (row.change !== "Changed" && row.change !== "Deleted" && !state.marks) return;
    for (const column of this.alertColumns) {
      const marks = this.marksOf(candidate, column);
      const [before, now] = [toNumber(valueBefore(row, column)), toNumber(row.cells[column])];
      marks.alerted = [alerted ? now : NaN, marks.alerted, before, now].find(Number.isFinite);
    }
  }

  /** A row's current value needs no record: the next change brings it along as the old value. */
  private learn(candidate: Candidate): void {
    const { row, state } = candidate;
    if (row.change === "Deleted" && this.rules.onlyNeverSeen) state.seen = true;
    if (row.change !== "Changed" && row.change !== "Deleted") return;
    for (const column of this.recordColumns) {
      const before = toNumber(valueBefore(row, column));
      if (Number.isNaN(before)) continue;
      const marks = this.marksOf(candidate, column);
      marks.lowest = Math.min(marks.lowest ?? before, before);
      marks.highest = Math.max(marks.highest ?? before, before);
    }
  }
}
