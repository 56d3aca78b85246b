"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

const subscribe = () => (): void => {};

/** The editor needs the browser's time zone and clock, and would lose what is typed before it wakes. */
export function InBrowser({ children }: { children: ReactNode }): ReactNode {
  const isAwake = useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
  return isAwake ? children : <Skeleton className="h-64" />;
}
