import type { ReactNode } from "react";
import { Logo } from "./logo";

/** The frame of pages that have no sidebar. */
export function CentredPage({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center gap-6 px-4 pt-8 pb-24">
      <Logo />
      <div className="bg-surface flex w-full flex-col gap-5 rounded-xl border p-6 shadow-xs sm:p-8">
        {children}
      </div>
    </main>
  );
}
