import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

/** Without a label it is decoration, for use beside text that says what is going on. */
export function Spinner({ label, className }: { label?: string; className?: string }): ReactNode {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return <LoaderCircle {...meaning} className={clsx("size-4 shrink-0 animate-spin", className)} />;
}
