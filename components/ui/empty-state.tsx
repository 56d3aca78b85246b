import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** "h1" when it is the whole page. */
  as?: "p" | "h1";
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  as: Title = "p",
  actions,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-10 text-center">
      {Icon && (
        <span className="bg-subtle text-muted mb-3 rounded-lg border p-2.5">
          <Icon aria-hidden className="size-5" />
        </span>
      )}
      <Title className="font-semibold">{title}</Title>
      {children && <div className="text-muted mt-1 max-w-md">{children}</div>}
      {actions && <div className="mt-4 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
