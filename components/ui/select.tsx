"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useFieldControl } from "./form-field";

/** A native select. `className` sizes and places it. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative block min-w-0", className)}>
      <select {...useFieldControl()} {...props} className="control h-9 appearance-none truncate pr-8" />
      <ChevronDown aria-hidden className="text-muted pointer-events-none absolute top-2.5 right-2.5 size-4" />
    </span>
  );
}
