import clsx from "clsx";
import type { ReactNode } from "react";

export function Skeleton({ className = "h-4" }: { className?: string }): ReactNode {
  return <div aria-hidden className={clsx("bg-line/70 animate-pulse rounded-md", className)} />;
}

/** What a loading.tsx shows. */
export function PageSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-5">
      <Skeleton className="h-7 w-48" />
      <Skeleton className="h-72" />
    </div>
  );
}
