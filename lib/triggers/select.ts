import { mapWithDeadline } from "@/lib/conditions/deadline";
import { LIMITS } from "@/lib/schemas/limits";
import type { Layout } from "@/lib/schemas/robot";
import type { Change } from "@/lib/schemas/rows";
import { isCrossingOp, type Condition, type Rules } from "@/lib/schemas/trigger";
import { columnOf, toNumber, type TriggerRow } from "./columns";
import { compileCondition, isRecordOp, valueBefore, type Candidate } from "./conditions";
import { countRun, wait } from "./lasting";
import type { Report } from "./mapping";
import { Memory } from "./memory";

const numberOrNull = (number: number): number | null => (Number.isFinite(number) ? number : null);

/** Picks the rows that a trigger sends, run after run. */
export class Selector {
  private readonly memory: Memory;
  private readonly recordColumns: number[];
  private readonly markedColumns: number[];
  private readonly remembers: boolean;

  constructor(
    private readonly rules: Rules,
    private readonly layout: Layout,
    storedMemory?: string,
  ) {
    const columnsWhere = (test: (condition: Condition) => boolean): number[] => [
      ...new Set(rules.when.filter(test).map(({ field }) => columnOf(layout, field))),
    ];
    this.memory = new Memory(layout, storedMemory);
    this.recordColumns = columnsWhere(({ op }) => isRecordOp(op));
    this.markedColumns = columnsWhere(
      ({ op, since }) => isRecordOp(op) || isCrossingOp(op) || since === "lastAlert",
    );
    this.remembers = rules.lastingRuns > 1 || this.markedColumns.length > 0 || this.hasWaitingRows();
  }

  /** The statuses of the rows that `select` must be given. */
  wantedChanges(isSilent: boolean): Change[] {
    const sent = isSilent ? [] : this.rules.on;
    return this.remembers ? [...new Set<Change>([...sent, "Created", "Changed", "Deleted"])] : sent;
  }

  /** Whether a lowest or highest value is asked for that `learnFromPast` has not looked up yet. */
  needsPast(): boolean {
    return this.recordColumns.some((column) => !this.memory.recorded.includes(this.memory.slots[column]));
  }

  /** Takes the Changed and Deleted rows of each earlier run, oldest first. */
  learnFromPast(rows: TriggerRow[]): void {
    for (const row of rows) {
      const candidate = { row, state: this.memory.of(row.rowId) };
      const unrecorded = this.recordColumns.filter(
        (column) => !this.memory.recorded.includes(this.memory.slots[column]),
      );
      this.dropStaleMarks(candidate, unrecorded);
      this.mark(candidate, unrecorded, "now");
    }
  }

  /**
   * Call it for each run that succeeded, even one with no change, since it counts runs.
   * Muted rows are learnt from, and never picked.
   */
  select(rows: TriggerRow[], isMuted: (row: TriggerRow) => boolean, report: Report): TriggerRow[] {
    const { on, onlyNeverSeen } = this.rules;
    const { settled, muted } = this.settle(rows, isMuted);
    for (const candidate of [...settled, ...muted]) this.dropStaleMarks(candidate, this.markedColumns);
    const wanted = settled.filter(({ row }) => on.includes(row.change) && !(onlyNeverSeen && row.returning));
    const picked = this.passing(wanted, report);
    if (this.markedColumns.length > 0) {
      const alerted = new Set(picked);
      for (const candidate of [...settled, ...muted])
        this.mark(candidate, this.markedColumns, alerted.has(candidate) ? "now" : "kept");
    }
    return picked.map(({ row }) => row);
  }

  /** What to store for the next run. Undefined: nothing. */
  storedMemory(): string | undefined {
    this.memory.recorded = this.recordColumns.map((column) => this.memory.slots[column]);
    return this.remembers ? this.memory.serialize() : undefined;
  }

  private hasWaitingRows(): boolean {
    return [...this.memory.rows.values()].some(({ waiting }) => waiting);
  }

  private settle(
    rows: TriggerRow[],
    isMuted: (row: TriggerRow) => boolean,
  ): Record<"settled" | "muted", Candidate[]> {
    const { memory, layout } = this;
    const { lastingRuns } = this.rules;
    const [settled, muted]: Candidate[][] = [[], []];
    for (const row of rows) {
      const state = this.remembers ? memory.of(row.rowId) : {};
      if (isMuted(row)) {
        delete state.waiting;
        muted.push({ row, state });
      } else if (row.change !== "Existed" && (lastingRuns > 1 || state.waiting))
        wait(state, row, memory.slots);
      else settled.push({ row, state });
    }
    for (const state of memory.rows.values()) {
      const row = countRun(state, lastingRuns, layout, memory.slots);
      if (row) settled.push({ row, state });
    }
    return { settled, muted };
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
      report(`No row of this run was sent. ${(error as Error).message}`);
      return [];
    }
  }

  /** A value that moved with no change to show for it was redefined by an edit, so its past says nothing. */
  private dropStaleMarks({ row, state: { marks } }: Candidate, columns: number[]): void {
    if (!marks || row.change === "Created") return;
    for (const column of columns) {
      const slot = this.memory.slots[column];
      if (marks[slot]?.last !== numberOrNull(toNumber(valueBefore(row, column)))) delete marks[slot];
    }
  }

  /** Until a row's first alert, moves are measured from its value when the trigger first met it. */
  private mark({ row, state }: Candidate, columns: number[], alertMark: "now" | "kept"): void {
    // A row that never changed needs no marks: its first change brings its value along as the old one.
    if (!state.marks && (row.change === "Created" || row.change === "Existed")) return;
    for (const column of columns) {
      const slot = this.memory.slots[column];
      const [before, now] = [toNumber(valueBefore(row, column)), toNumber(row.cells[column])];
      const { lastNumber = NaN, alerted = NaN, lowest = NaN, highest = NaN } = state.marks?.[slot] ?? {};
      const seen = [lowest, highest, before, now].filter(Number.isFinite);
      (state.marks ??= {})[slot] = {
        last: numberOrNull(now),
        lastNumber: [now, before, lastNumber].find(Number.isFinite),
        alerted: [alertMark === "now" ? now : NaN, alerted, before, now].find(Number.isFinite),
        ...(seen.length > 0 && { lowest: Math.min(...seen), highest: Math.max(...seen) }),
      };
    }
  }
}
