import type { ReactNode } from "react";

export function Heading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere">
      <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
      {children && <p className="text-muted mt-1">{children}</p>}
    </div>
  );
}
