import type { Network } from "@/lib/net/network";
import type { FailureJson } from "@/lib/schemas/failure";
import type { Cells, Value } from "@/lib/schemas/rows";
import type { LogEntry } from "@/lib/schemas/run";
import type { Secrets } from "@/lib/schemas/secret";

/** A list page behind some rows. Pages are in source order, so their counts cut the rows into slices. */
export interface PageState {
  startUrl: string;
  rowCount: number;
  /** What lets the next run skip this page (validators, body hash, next address). Only the crawl reads it. */
  skip?: Value;
}

export interface CrawlBaseline {
  pages: PageState[];
  /** False after any edit: no page may then be skipped. */
  maySkip: boolean;
  /** The baseline's rows in the layout of the current fields. Loaded on first call. */
  rows(): Promise<Cells[]>;
}

/** Politeness toward a host, shared by all robots. */
export interface HostGate {
  /** Waits for the host's turn. The result gives the turn back. */
  enter(host: string, signal: AbortSignal): Promise<() => Promise<void>>;
  /** Keeps every robot away from a host that asked for a pause. */
  postpone(host: string, until: Date): Promise<void>;
}

/** Where a browser login is kept between runs. */
export interface LoginStore {
  load(): Promise<string | null>;
  save(state: string): Promise<void>;
}

/** A page that an earlier step of the same run has already read. */
export type CheckpointEntry = [key: string, result: Value];

export interface CrawlContext {
  network: Network;
  gate: HostGate;
  secrets: Secrets;
  signal: AbortSignal;
  login?: LoginStore;
  baseline?: CrawlBaseline;
  onProgress?(progress: { pages: number; rows: number }): void;
  /** Stop between pages once this time (epoch ms) has passed, with a checkpoint to resume from. */
  pauseAt?: number;
  checkpoint?: CheckpointEntry[];
}

/** The page as received, with secrets redacted, kept when a run fails or is held. */
export interface Evidence {
  url: string;
  contentType: string;
  text?: string;
  /** PNG */
  screenshot?: Uint8Array;
}

export interface CrawlReport {
  log: LogEntry[];
  warnings: string[];
  /** The page at fault; otherwise the first list page. */
  evidence?: Evidence;
}

export interface CrawledRows extends CrawlReport {
  outcome: "rows";
  rows: Cells[];
  pages: PageState[];
  /** Start addresses that failed. Their baseline rows are in `rows`. */
  failedUrls: string[];
  /** Set when a row selector matched nothing and no `emptySelector` excused it: the reason to hold the run. */
  nothingMatched?: string;
}

export type CrawlResult =
  | CrawledRows
  /** Every page is as the baseline saw it, so its rows were never loaded. */
  | (CrawlReport & { outcome: "unchanged"; pages: PageState[] })
  | (CrawlReport & { outcome: "failed"; failure: FailureJson })
  /** `checkpoint` holds only what this call added. */
  | { outcome: "paused"; checkpoint: CheckpointEntry[] };
