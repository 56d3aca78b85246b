import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const TONES = {
  neutral: "bg-subtle text-muted",
  accent: "bg-accent-soft text-accent",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
  created: "bg-created-soft text-created",
  changed: "bg-changed-soft text-changed",
  existed: "bg-existed-soft text-existed",
  deleted: "bg-deleted-soft text-deleted",
};
export type Tone = keyof typeof TONES;

type BadgeProps = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

export function Badge({
  tone = "neutral",
  icon: Icon,
  className,
  children,
  ...props
}: BadgeProps): ReactNode {
  return (
    <span
      {...props}
      className={clsx(
        "inline-flex items-center gap-1 rounded px-1.5 py-0.5 align-middle text-xs font-medium whitespace-nowrap",
        TONES[tone],
        className,
      )}
    >
      {Icon && <Icon aria-hidden className="size-3 shrink-0" />}
      {children}
    </span>
  );
}
