import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type CardProps = Omit<ComponentProps<"section">, "title"> & {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the content, for a table or a list. */
  flush?: boolean;
};

export function Card({
  title,
  description,
  actions,
  flush,
  className,
  children,
  ...props
}: CardProps): ReactNode {
  return (
    <section {...props} className={clsx("bg-surface min-w-0 rounded-lg border shadow-xs", className)}>
      {(title || actions) && (
        <div
          className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3", children && "border-b")}
        >
          <div className="min-w-0 flex-1 basis-48">
            {title && <h2 className="font-semibold wrap-anywhere">{title}</h2>}
            {description && <p className="text-muted mt-0.5">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {flush ? children : children && <div className="p-4">{children}</div>}
    </section>
  );
}
