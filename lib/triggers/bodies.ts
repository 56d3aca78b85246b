import { composeSummary, type SummaryRow } from "@/lib/channels";
import { clip } from "@/lib/channels/text";
import type { ChannelType } from "@/lib/schemas/channel";
import type { Layout } from "@/lib/schemas/robot";
import type { Counts } from "@/lib/schemas/rows";
import type { DigestPeriod, Rules } from "@/lib/schemas/trigger";
import type { TriggerRow } from "./columns";
import { countRows, countsText, totalOf } from "./counts";
import { compileDescriber, compileTitle } from "./describe";
import { compileMapping, type Report } from "./mapping";

export const PART_BYTES = 256_000;

// More than any channel can show.
const MOST_SUMMARY_ROWS = 200;

/** Picked rows in the shape of their channel. They no longer depend on the robot's layout, so they can wait. */
export interface Alerts {
  counts: Counts;
  /** For a webhook: each mapped row, as JSON. */
  json: Body[];
  /** For chat and mail: the first rows, in words. */
  lines: SummaryRow[];
}

/** What a message says about where its rows come from. */
export interface Origin {
  robot: { id: string; name: string };
  run: { id: string; number: number; url: string };
  counts: Counts;
  triggerName: string;
  at: Date;
  digest?: { period: DigestPeriod; runs: number };
  test?: true;
}

export interface Body {
  /** A few words for the delivery log. */
  title: string;
  text: string;
}

export function shapeAlerts(
  rows: TriggerRow[],
  { mapping }: Pick<Rules, "mapping">,
  type: ChannelType,
  layout: Layout,
  report: Report,
): Alerts {
  const counts = countRows(rows);
  if (type !== "webhook")
    return {
      counts,
      json: [],
      lines: rows.slice(0, MOST_SUMMARY_ROWS).map(compileDescriber(mapping, layout, report)),
    };
  const [map, titleOf] = [compileMapping(mapping, layout, report), compileTitle(layout)];
  return {
    counts,
    json: rows.map((row) => ({ title: titleOf(row), text: JSON.stringify(map(row)) })),
    lines: [],
  };
}

export function mergeAlerts(batches: Alerts[]): Alerts {
  const sum = (key: keyof Counts): number => batches.reduce((total, { counts }) => total + counts[key], 0);
  return {
    counts: {
      created: sum("created"),
      changed: sum("changed"),
      existed: sum("existed"),
      deleted: sum("deleted"),
    },
    json: batches.flatMap(({ json }) => json),
    lines: batches.flatMap(({ lines }) => lines).slice(0, MOST_SUMMARY_ROWS),
  };
}

/** A row too large for a part gets one of its own, since no row is left out. */
function splitIntoParts(rows: Body[], room: number): string[][] {
  const parts: string[][] = [];
  let used = Infinity;
  for (const { text: row } of rows) {
    const size = Buffer.byteLength(row) + 1;
    if (used + size > room) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(row);
    used += size;
  }
  return parts;
}

function envelopes(
  { json, counts: picked }: Alerts,
  { robot, run, counts, at, digest, test }: Origin,
): Body[] {
  // Rows are JSON already, so they are joined into the place that an empty list holds at the end.
  const envelope = (part: number, parts: number, rows: string[]): string => {
    const data = { robot, run, counts, digest, test, part, parts, rows: [] };
    const text = JSON.stringify({ type: "rows.changed", timestamp: at.toISOString(), data });
    return `${text.slice(0, -"]}}".length)}${rows.join(",")}]}}`;
  };
  const parts = splitIntoParts(json, PART_BYTES - Buffer.byteLength(envelope(json.length, json.length, [])));
  return parts.map((rows, index) => ({
    title: countsText(picked) + (parts.length > 1 ? ` (part ${index + 1} of ${parts.length})` : ""),
    text: envelope(index + 1, parts.length, rows),
  }));
}

function sourceText({ run, digest, test }: Origin): string {
  if (test) return "a test, not a real change";
  return digest ? `${digest.period} digest, up to run ${run.number}` : `run ${run.number}`;
}

/** The bodies that carry these alerts: none when there are no rows. */
export function bodiesOf(alerts: Alerts, per: Rules["per"], type: ChannelType, origin: Origin): Body[] {
  const total = totalOf(alerts.counts);
  if (total === 0) return [];
  if (type === "webhook") return per === "run" ? envelopes(alerts, origin) : alerts.json;
  const title = countsText(alerts.counts);
  const summary = {
    title: `${clip(origin.robot.name, 80)}: ${title}`,
    text: `${origin.triggerName} · ${sourceText(origin)}`,
    rows: alerts.lines,
    total,
    link: origin.run.url,
  };
  return [{ title, text: composeSummary(type, summary) }];
}
