import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { icon: Info, box: "border-accent/25 bg-accent-soft", ink: "text-accent" },
  success: { icon: CircleCheck, box: "border-success/25 bg-success-soft", ink: "text-success" },
  warning: { icon: TriangleAlert, box: "border-warning/25 bg-warning-soft", ink: "text-warning" },
  danger: { icon: CircleAlert, box: "border-danger/25 bg-danger-soft", ink: "text-danger" },
};

interface AlertProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Alert({ tone = "info", title, actions, className, children }: AlertProps): ReactNode {
  const { icon: Icon, box, ink } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-center gap-3 rounded-lg border px-3 py-2.5", box, className)}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", ink)} />
        <div className="min-w-0 flex-1 wrap-anywhere">
          {title && <p className="font-semibold">{title}</p>}
          {children}
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
