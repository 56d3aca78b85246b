import clsx from "clsx";
import type { ReactNode } from "react";

export function Skeleton({ className = "h-4" }: { className?: string }): ReactNode {
  return <div aria-hidden className={clsx("bg-line/70 animate-pulse rounded-md", className)} />;
}
