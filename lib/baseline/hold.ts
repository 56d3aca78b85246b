import { createHash } from "node:crypto";
import { isEmpty, normalizeText } from "@/lib/diff";
import type { Field } from "@/lib/schemas/field";
import type { Cells } from "@/lib/schemas/rows";

const MIN_BASELINE_ROWS = 10;
const USUALLY_FILLED = 0.9;

export interface Suspicion {
  reason: string;
  /** For a run that only shrank: the same rows three times running are real. */
  fingerprint?: string;
}

export const columnsWith = (fields: Pick<Field, "role">[], ...roles: Field["role"][]): number[] =>
  fields.flatMap(({ role }, column) => (roles.includes(role) ? [column] : []));

/** Text that is equal exactly when the cells in these columns are. */
export const identityOf = (cells: Cells, columns: number[]): string =>
  JSON.stringify(
    columns.map((column) => {
      const value = cells[column];
      return isEmpty(value) ? null : typeof value === "string" ? normalizeText(value) : value;
    }),
  );

/** Why a complete run looks broken, if it does. */
export function suspect(run: {
  fields: Field[];
  rows: Cells[];
  previous: Cells[];
  /** False after an edit that is meant to select other rows. */
  sizeIsComparable: boolean;
}): Suspicion | undefined {
  const { fields, rows, previous } = run;
  if (previous.length < MIN_BASELINE_ROWS) return undefined;
  const compared = columnsWith(fields, "key", "value");

  const emptied = compared.find(
    (column) =>
      rows.length > 0 &&
      rows.every((cells) => isEmpty(cells[column])) &&
      previous.filter((cells) => !isEmpty(cells[column])).length >= previous.length * USUALLY_FILLED,
  );
  if (emptied !== undefined)
    return {
      reason: `The field "${fields[emptied].name}" was filled in nearly every row, and is now empty in all of them. The site may have changed its markup.`,
    };

  if (!run.sizeIsComparable || rows.length >= previous.length / 2) return undefined;
  const hash = createHash("sha256");
  for (const identity of rows.map((cells) => identityOf(cells, compared)).sort()) hash.update(identity);
  return {
    reason: `The run found ${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}, fewer than half of the baseline's ${previous.length.toLocaleString("en")}. The source may be incomplete.`,
    fingerprint: rows.length > 0 ? hash.digest("base64url") : undefined,
  };
}
