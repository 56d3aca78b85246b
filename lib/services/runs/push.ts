import type { Run } from "@/lib/db/client";
import { parseJson } from "@/lib/extract";
import { Failure } from "@/lib/schemas/failure";
import { LIMITS } from "@/lib/schemas/limits";
import { queueRun, type RunRequest } from "./queue";

const EXAMPLE = 'Post a body like {"rows": [{"name": "value"}]}.';

export function pushedRows(body: Uint8Array): unknown[] {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
  return (parseJson(text) as { rows: unknown[] })?.rows;
}

/** Refuses a body that no run could use, and otherwise stores it with a queued run. */
export async function queuePush(request: RunRequest & { pushed: Uint8Array }): Promise<Run> {
  if (request.pushed.length === 0)
    throw Failure.invalid([{ path: "rows", message: `A push robot needs rows. ${EXAMPLE}` }]);
  let rows: unknown[];
  try {
    rows = pushedRows(request.pushed);
  } catch (error) {
    throw new Failure(
      "invalid_input",
      error instanceof Failure ? error.message : "The body is not UTF-8 text.",
    );
  }
  if (!Array.isArray(rows))
    throw Failure.invalid([{ path: "rows", message: `This must be a list. ${EXAMPLE}` }]);
  if (rows.length > LIMITS.rows)
    throw new Failure("too_large", "The push is over the limit of 1,000,000 rows a run.");
  const stray = rows.findIndex((row) => typeof row !== "object" || row === null || Array.isArray(row));
  if (stray >= 0)
    throw Failure.invalid([{ path: `rows.${stray}`, message: `Each row must be an object. ${EXAMPLE}` }]);
  return queueRun(request);
}
