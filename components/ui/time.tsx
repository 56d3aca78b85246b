"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { relativeTime } from "./relative-time";

const TICK_MS = 15_000;
const EXACT = { dateStyle: "medium", timeStyle: "short" } as const;
const inUtc = new Intl.DateTimeFormat("en", { ...EXACT, timeZone: "UTC" });
const inLocalZone = new Intl.DateTimeFormat(undefined, EXACT);
const withSeconds = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** "5 minutes ago", or with `exact` the date and time, in the reader's zone. */
export function Time({
  value,
  exact,
  className,
}: {
  value: string | number | Date;
  exact?: boolean;
  className?: string;
}): ReactNode {
  const date = new Date(value);
  const relative = (): string => relativeTime(date.getTime(), Date.now());
  // The server knows neither the reader's zone nor their clock, so the text is redone once hydrated.
  const local = useSyncExternalStore(
    subscribe,
    () => (exact ? inLocalZone.format(date) : relative()),
    () => null,
  );
  return (
    <time
      key={local === null ? "server" : "local"}
      dateTime={date.toISOString()}
      title={local === null ? undefined : withSeconds.format(date)}
      className={className ?? "whitespace-nowrap"}
      suppressHydrationWarning
    >
      {local ?? (exact ? `${inUtc.format(date)} UTC` : relative())}
    </time>
  );
}
