export const DIALECTS = ["sqlite", "postgresql"] as const;
export type Dialect = (typeof DIALECTS)[number];

export interface DatabaseAddress {
  dialect: Dialect;
  url: string;
}

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The placeholder of a statement's parameter, counted from 0. */
export const placeholder = (dialect: Dialect, at: number): string =>
  dialect === "sqlite" ? "?" : `$${at + 1}`;

/**
 * Starts a statement, or a transaction's first, whose effect is worthless after a power cut.
 * SQLite then commits it without waiting for the disk.
 */
export const TRANSIENT = "/* transient */";
