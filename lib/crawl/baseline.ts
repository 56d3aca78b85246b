import type { Cells } from "@/lib/schemas/rows";
import type { CrawlBaseline, PageState } from "./types";

export interface PriorPage extends PageState {
  offset: number;
}

/** The baseline, cut into the pages that its rows came from. */
export class Baseline {
  readonly maySkip: boolean;
  readonly pageCount: number;
  private readonly byStartUrl = new Map<string, PriorPage[]>();
  private loaded?: Promise<Cells[]>;

  constructor(private readonly stored?: CrawlBaseline) {
    this.maySkip = stored?.maySkip ?? false;
    this.pageCount = stored?.pages.length ?? 0;
    let offset = 0;
    for (const page of stored?.pages ?? []) {
      if (!this.byStartUrl.has(page.startUrl)) this.byStartUrl.set(page.startUrl, []);
      this.byStartUrl.get(page.startUrl)!.push({ ...page, offset });
      offset += page.rowCount;
    }
  }

  pagesOf(startUrl: string): PriorPage[] {
    return this.byStartUrl.get(startUrl) ?? [];
  }

  rows(): Promise<Cells[]> {
    return (this.loaded ??= this.stored?.rows() ?? Promise.resolve([]));
  }

  async rowsOf({ offset, rowCount }: PriorPage): Promise<Cells[]> {
    return (await this.rows()).slice(offset, offset + rowCount);
  }
}
