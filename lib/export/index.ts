import type { Batches } from "./chunks";
import { csvChunks } from "./csv";
import { jsonChunks, jsonLinesChunks } from "./json";
import { xlsxChunks } from "./xlsx/workbook";

export const EXPORT_FORMATS = ["csv", "json", "jsonl", "xlsx"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_TYPES: Record<ExportFormat, string> = {
  csv: "text/csv; charset=utf-8",
  json: "application/json",
  jsonl: "application/x-ndjson",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

type Writer = (names: string[], batches: Batches) => AsyncGenerator<string | Uint8Array>;

const WRITERS: Record<ExportFormat, Writer> = {
  csv: csvChunks,
  json: jsonChunks,
  jsonl: jsonLinesChunks,
  xlsx: xlsxChunks,
};

/**
 * The rows as a file. Batches are read only as fast as the stream is. Cancelling it closes them, and an
 * error in them fails it, so that part of a file never passes for the whole.
 */
export function exportRows(
  format: ExportFormat,
  names: string[],
  batches: Batches,
): ReadableStream<Uint8Array> {
  const chunks = WRITERS[format](names, batches);
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
}
