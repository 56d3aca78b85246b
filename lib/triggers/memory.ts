import { createHash } from "node:crypto";
import { isEmpty, normalizeText } from "@/lib/diff/values";
import type { Layout } from "@/lib/schemas/robot";
import type { Cells } from "@/lib/schemas/rows";
import type { TriggerRow } from "./columns";
import type { Waiting } from "./lasting";

const MOST_DELETED_ROWS = 1_000_000;

/** What is remembered of one number field of one row. */
export interface Marks {
  alerted?: number;
  lowest?: number;
  highest?: number;
}

export interface RowState {
  /** By slot. */
  marks?: Record<number, Marks>;
  /** The row was Deleted once, so it is not new when it comes back. */
  seen?: true;
  waiting?: Waiting;
}

/** Values are filed by slot, a field's place in `fields`, so that they outlive renames and reordering. */
interface StoredMemory {
  fields: (string | null)[];
  present: [rowId: number, RowState][];
  deleted: [identity: string, RowState[]][];
}

const parse = (stored: string | undefined): StoredMemory =>
  stored ? JSON.parse(stored) : { fields: [], present: [], deleted: [] };

const holdsAnything = ({ marks, seen, waiting }: RowState): boolean => Boolean(marks ?? seen ?? waiting);

/** `newName` gives null for a field whose past values no longer mean anything. */
export function renameInMemory(stored: string, newName: (name: string) => string | null): string {
  const memory = parse(stored);
  return JSON.stringify({ ...memory, fields: memory.fields.map((name) => name && newName(name)) });
}

/** What one trigger remembers of a robot's rows from run to run. */
export class Memory {
  /** The slot of each column. */
  readonly slots: number[];
  private readonly fields: (string | null)[];
  private readonly present: Map<number, RowState>;
  private readonly deleted: Map<string, RowState[]>;
  private readonly keyColumns: number[];
  private readonly valueColumns: number[];

  constructor(layout: Layout, stored?: string) {
    const { fields, present, deleted } = parse(stored);
    this.fields = fields;
    this.present = new Map(present);
    this.deleted = new Map(deleted);
    this.slots = layout.fields.map(({ name }) =>
      fields.includes(name) ? fields.indexOf(name) : fields.push(name) - 1,
    );
    const columnsOf = (role: string): number[] =>
      layout.fields
        .flatMap((field, column) => (field.role === role ? [column] : []))
        .sort((a, b) => this.slots[a] - this.slots[b]);
    this.keyColumns = columnsOf("key");
    this.valueColumns = columnsOf("value");
  }

  /** A row that comes back has a new id, so it is known by its key or, with none, by all its values. */
  private identity(cells: Cells): string {
    const hasKey = this.keyColumns.some((column) => !isEmpty(cells[column]));
    const values = (hasKey ? this.keyColumns : this.valueColumns).map((column) => {
      const cell = cells[column];
      return typeof cell === "string" ? normalizeText(cell) || null : cell;
    });
    return createHash("sha256").update(JSON.stringify(values)).digest("base64").slice(0, 20);
  }

  /** The row's state, which it takes along when it is deleted and when it comes back. */
  follow({ rowId, change, cells }: TriggerRow): RowState {
    const returned =
      change === "Created" && this.deleted.size > 0 && this.deleted.get(this.identity(cells))?.pop();
    const state = returned || (this.present.get(rowId) ?? {});
    if (change !== "Deleted") {
      this.present.set(rowId, state);
      return state;
    }
    this.present.delete(rowId);
    const identity = this.identity(cells);
    if (!this.deleted.get(identity)?.push(state)) this.deleted.set(identity, [state]);
    return state;
  }

  forgetPresentRows(): void {
    this.present.clear();
  }

  *states(): Generator<RowState> {
    yield* this.present.values();
    for (const states of this.deleted.values()) yield* states;
  }

  serialize(): string {
    const memory: StoredMemory = {
      fields: this.fields,
      present: [...this.present].filter(([, state]) => holdsAnything(state)),
      deleted: [...this.deleted]
        .map(([identity, states]): [string, RowState[]] => [identity, states.filter(holdsAnything)])
        .filter(([, states]) => states.length > 0)
        .slice(-MOST_DELETED_ROWS),
    };
    return JSON.stringify(memory);
  }
}
