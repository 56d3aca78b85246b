import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Styles plain thead, tbody, th and td. When too wide it scrolls, by keyboard too. */
export function Table({
  label,
  className,
  ...props
}: ComponentProps<"table"> & { label: string }): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} {...props} className={clsx("table-plain", className)} />
    </div>
  );
}
