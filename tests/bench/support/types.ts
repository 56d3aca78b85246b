export interface Benchmark {
  name: string;
  /** Measures both sides, and throws when their answers disagree. */
  run(): Promise<Result[]>;
}

export interface Result {
  unit: string;
  /** Rowcall's figure. Lower is better. */
  ours: number;
  /** What it is set against: a peer, Rowcall on a smaller case, or a limit. */
  against: string;
  theirs: number;
  /** Either theirs / ours reaches `timesBetter`, or ours / theirs stays within `atMostTimes`. */
  target: { timesBetter: number } | { atMostTimes: number };
}
