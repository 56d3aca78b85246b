import type { Value } from "@/lib/schemas/rows";
import { type Batches, chunksOfLines } from "./chunks";

export async function* jsonChunks(names: string[], batches: Batches): AsyncGenerator<string> {
  const write = objectWriter(names);
  yield "[";
  yield* chunksOfLines(names, batches, (cells, index) => (index === 0 ? "\n" : ",\n") + write(cells));
  yield "\n]\n";
}

export function jsonLinesChunks(names: string[], batches: Batches): AsyncGenerator<string> {
  const write = objectWriter(names);
  return chunksOfLines(names, batches, (cells) => `${write(cells)}\n`);
}

/** Keeps the order of the names, where an object would move one like "2024" to the front. */
function objectWriter(names: string[]): (cells: Value[]) => string {
  const labels = names.map((name) => `${JSON.stringify(name)}:`);
  return (cells) => `{${cells.map((cell, column) => labels[column] + JSON.stringify(cell)).join(",")}}`;
}
