export interface Benchmark {
  name: string;
  /** Measures both sides, and throws when their answers disagree. */
  run(): Promise<(Result | Figure)[]>;
}

/** A measurement with no target. */
export interface Figure {
  /** Tells one benchmark's lines apart. */
  of?: string;
  unit: string;
  /** Rowcall's figure. Lower is better. */
  ours: number;
}

export interface Result extends Figure {
  /** What it is set against: a peer, Rowcall on a smaller case, or a limit. */
  against: string;
  theirs: number;
  /** Either theirs / ours reaches `timesBetter`, or ours / theirs stays within `atMostTimes`. */
  target: { timesBetter: number } | { atMostTimes: number };
}
