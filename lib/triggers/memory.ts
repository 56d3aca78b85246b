import type { Layout } from "@/lib/schemas/robot";
import type { Waiting } from "./lasting";

const MOST_ROWS = 1_000_000;

/** What is remembered of one number field of one row. */
export interface Marks {
  /** The value that the row was last seen with. */
  last: number | null;
  /** The same, but looking past an empty value. */
  lastNumber?: number;
  alerted?: number;
  lowest?: number;
  highest?: number;
}

export interface RowState {
  /** By slot. */
  marks?: Record<number, Marks>;
  waiting?: Waiting;
  /** The row left before it had lasted, so it is still new when it comes back. */
  glimpsed?: true;
}

/** Values are filed by slot, a field's place in `fields`, so that they outlive renames and reordering. */
interface StoredMemory {
  fields: (string | null)[];
  /** The slots whose lowest and highest values cover the robot's past. */
  recorded: number[];
  rows: [rowId: number, RowState][];
}

const parse = (stored: string | undefined): StoredMemory =>
  stored ? JSON.parse(stored) : { fields: [], recorded: [], rows: [] };

/** `newName` gives null for a field that was removed. */
export function renameInMemory(stored: string, newName: (name: string) => string | null): string {
  const memory = parse(stored);
  return JSON.stringify({ ...memory, fields: memory.fields.map((name) => name && newName(name)) });
}

/** What one trigger remembers of a robot's rows from run to run. */
export class Memory {
  /** The slot of each column. */
  readonly slots: number[];
  readonly rows: Map<number, RowState>;
  recorded: number[];
  private readonly fields: (string | null)[];

  constructor(layout: Layout, stored?: string) {
    const { fields, recorded, rows } = parse(stored);
    this.fields = fields;
    this.recorded = recorded;
    this.rows = new Map(rows);
    this.slots = layout.fields.map(({ name }) =>
      fields.includes(name) ? fields.indexOf(name) : fields.push(name) - 1,
    );
  }

  /** The row's state. Rows are kept in the order they were last asked for, and the stalest are forgotten first. */
  of(rowId: number): RowState {
    const state = this.rows.get(rowId) ?? {};
    this.rows.delete(rowId);
    this.rows.set(rowId, state);
    return state;
  }

  serialize(): string {
    const rows = [...this.rows].filter(([, state]) => Object.keys(state).length > 0).slice(-MOST_ROWS);
    return JSON.stringify({ fields: this.fields, recorded: this.recorded, rows } satisfies StoredMemory);
  }
}
