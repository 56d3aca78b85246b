import type { ReactNode } from "react";

/** Fills a widget that has nothing to draw. */
export function Note({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-muted m-auto max-w-sm px-4 py-8 text-center wrap-anywhere">{children}</p>;
}
