import { untilAborted } from "./deadline";

interface Download {
  bytes: number;
}

/**
 * Bounds the bytes that unfinished downloads hold together. Past the budget only small downloads and the largest
 * one go on, so that one always ends and frees its share. The others wait, and their connections with them.
 */
export class ByteBudget {
  private readonly downloads = new Set<Download>();
  private readonly waiting: (() => void)[] = [];
  private total = 0;

  constructor(
    private readonly budgetBytes: number,
    private readonly smallBytes: number,
  ) {}

  /** Runs a download, which awaits `hold` for each chunk that it keeps. */
  async spend<Result>(
    signal: AbortSignal,
    download: (hold: (bytes: number) => Promise<void>) => Promise<Result>,
  ): Promise<Result> {
    const own = { bytes: 0 };
    this.downloads.add(own);
    try {
      return await download(async (bytes) => {
        own.bytes += bytes;
        this.total += bytes;
        while (this.mustWait(own))
          await untilAborted(new Promise<void>((resolve) => this.waiting.push(resolve)), signal);
      });
    } finally {
      this.downloads.delete(own);
      this.total -= own.bytes;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  private mustWait(own: Download): boolean {
    if (this.total <= this.budgetBytes || own.bytes <= this.smallBytes) return false;
    return (
      own !== [...this.downloads].reduce((largest, each) => (each.bytes > largest.bytes ? each : largest))
    );
  }
}
