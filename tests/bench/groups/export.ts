import { getHeapStatistics } from "node:v8";
import { EXPORT_FORMATS, type ExportFormat, exportRows } from "@/lib/export";
import { collectGarbage, cpuTime } from "../support/measure";
import { product, seeded } from "../support/rows";
import type { Benchmark } from "../support/types";

const BATCH = 1000;
const random = seeded(1);
const batch = Array.from({ length: BATCH }, (_, id) => product(id, random));

async function drain(format: ExportFormat, count: number, atLastBatch?: () => void): Promise<void> {
  async function* batches() {
    for (let sent = 0; sent < count; sent += BATCH) yield batch;
    atLastBatch?.();
  }
  await exportRows(format, Object.keys(batch[0]), batches()).pipeTo(new WritableStream());
}

/** The time, then the memory that is still held when the last batch has been read. */
async function measure(format: ExportFormat, count: number): Promise<{ ms: number; mb: number }> {
  const { ms } = await cpuTime(
    () => count,
    () => drain(format, count),
  );
  let mb = 0;
  await drain(format, count, () => {
    collectGarbage();
    collectGarbage();
    const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
    mb = (heap + buffers) / 2 ** 20;
  });
  return { ms, mb };
}

export const benchmarks: Benchmark[] = EXPORT_FORMATS.map((format) => ({
  name: `export-${format}`,
  async run() {
    const [small, large] = [await measure(format, 100_000), await measure(format, 1_000_000)];
    const against = "100,000 rows";
    return [
      { unit: "ms", ours: large.ms, against, theirs: small.ms, target: { atMostTimes: 13 } },
      { unit: "MB", ours: large.mb, against, theirs: small.mb, target: { atMostTimes: 1.5 } },
    ];
  },
}));
