import clsx from "clsx";
import type { ReactNode } from "react";

/** The first letter of a name: round for a person, square for a team. */
export function Avatar({ name, team }: { name: string; team?: boolean }): ReactNode {
  return (
    <span
      aria-hidden
      data-letter={[...name][0]}
      className={clsx(
        "grid size-6 shrink-0 place-items-center text-xs font-semibold uppercase before:content-[attr(data-letter)]",
        team ? "bg-accent-soft text-accent rounded-md" : "bg-line text-fg rounded-full",
      )}
    />
  );
}
