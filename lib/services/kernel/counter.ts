import { db } from "./runtime";

/** Adds to a counter that starts again `windowMs` after its first hit. Atomic across processes. */
export async function countHits(
  key: string,
  windowMs: number,
  hits = 1,
): Promise<{ count: number; expiresAt: number }> {
  const now = BigInt(Date.now());
  const [counter] = await db().$queryRaw<{ count: number | bigint; expiresAt: bigint }[]>`
    INSERT INTO "Counter" ("key", "count", "expiresAt") VALUES (${key}, ${hits}, ${now + BigInt(windowMs)})
    ON CONFLICT ("key") DO UPDATE SET
      "count" = CASE WHEN "Counter"."expiresAt" <= ${now} THEN 0 ELSE "Counter"."count" END + excluded."count",
      "expiresAt" = CASE WHEN "Counter"."expiresAt" <= ${now} THEN excluded."expiresAt" ELSE "Counter"."expiresAt" END
    RETURNING "count", "expiresAt"`;
  return { count: Number(counter.count), expiresAt: Number(counter.expiresAt) };
}
