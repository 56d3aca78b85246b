import { decodePage } from "@/lib/extract";
import { Failure, type FailureJson } from "@/lib/schemas/failure";
import type { LogEntry } from "@/lib/schemas/run";
import type { FaultDetails } from "./reader";
import type { Spelling } from "./secrets";
import type { CrawlReport, Evidence } from "./types";

type Received = NonNullable<FaultDetails["evidence"]>;

const MAX_WARNINGS = 50;
const MAX_EVIDENCE = 1024 * 1024;
/** Read past the cut, so that a secret that lies across it is still recognised. */
const EVIDENCE_MARGIN = 64 * 1024;

export function addNote(entry: LogEntry, note: string): void {
  entry.note = entry.note ? `${entry.note} ${note}` : note;
}

/** What a run has to say for itself. Everything leaves it redacted. */
export class Journal {
  readonly log: LogEntry[] = [];
  private readonly warnings = new Set<string>();
  private readonly headlines: string[] = [];
  private unlisted = 0;
  private firstPage?: Received;
  private pageAtFault?: Received;

  constructor(
    private readonly redact: Spelling,
    private readonly encoding?: string,
  ) {}

  /** An address as it may be shown. */
  address(url: string): string {
    return this.redact(url).replace(/^(https?:\/\/)[^/?#]*@/i, "$1");
  }

  warn(...warnings: string[]): void {
    for (const warning of warnings) {
      if (this.warnings.size < MAX_WARNINGS) this.warnings.add(warning);
      else if (!this.warnings.has(warning)) this.unlisted++;
    }
  }

  /** For what matters more than any warning about a value. */
  warnFirst(...warnings: string[]): void {
    this.headlines.push(...warnings);
  }

  keepFirst(page: Received | undefined): void {
    this.firstPage ??= page;
  }

  /** The first page at fault is kept, unless a later one ends the run. */
  blame(page: Received | undefined, { overrule = false } = {}): void {
    if (page && (overrule || !this.pageAtFault)) this.pageAtFault = page;
  }

  explain({ code, message, issues }: Failure): FailureJson {
    const redacted = issues?.map((issue) => ({ ...issue, message: this.redact(issue.message) }));
    return new Failure(code, this.redact(message), redacted).toJSON();
  }

  listWarnings(): string[] {
    const more = this.unlisted > 0 ? [`And ${this.unlisted} more warnings.`] : [];
    return [...this.headlines, ...this.warnings, ...more].map(this.redact);
  }

  evidence(): Evidence | undefined {
    const page = this.pageAtFault ?? this.firstPage;
    if (!page) return undefined;
    const { url, contentType, screenshot } = page;
    const readText = (): string | undefined => this.textOf(page);
    let text: string | undefined;
    return {
      url: this.address(url),
      contentType: this.redact(contentType),
      // Few runs keep their page, so it is decoded only when asked for.
      get text() {
        return (text ??= readText());
      },
      ...(screenshot && { screenshot }),
    };
  }

  report(): CrawlReport {
    const log = this.log.map((entry) => (entry.note ? { ...entry, note: this.redact(entry.note) } : entry));
    return { log, warnings: this.listWarnings(), evidence: this.evidence() };
  }

  private textOf({ contentType, body }: Received): string | undefined {
    if (body === undefined) return undefined;
    const start = body.slice(0, MAX_EVIDENCE + EVIDENCE_MARGIN);
    try {
      const text = this.redact(decodePage({ contentType, body: start }, this.encoding));
      return text.slice(0, start.length < body.length ? -EVIDENCE_MARGIN : undefined).toWellFormed();
    } catch (error) {
      // A page that is no text at all has already said so in the run's error.
      if (error instanceof Failure) return undefined;
      throw error;
    }
  }
}
