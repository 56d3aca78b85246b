"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useEffect, useRef, type ReactNode } from "react";
import { Badge } from "./badge";
import { LinkPending } from "./link-pending";

export interface TabLink {
  href: string;
  label: string;
  count?: number;
  /** By default, the tab with the longest address that the page is under. */
  active?: boolean;
}

function closestTab(tabs: TabLink[], pathname: string): TabLink | undefined {
  const pathOf = (tab: TabLink): string => tab.href.split("?")[0];
  return tabs
    .filter((tab) => `${pathname}/`.startsWith(`${pathOf(tab)}/`))
    .sort((a, b) => pathOf(b).length - pathOf(a).length)[0];
}

export function TabLinks({
  label,
  tabs,
  className,
}: {
  label: string;
  tabs: TabLink[];
  className?: string;
}): ReactNode {
  const pathname = usePathname();
  const current =
    tabs.find((tab) => tab.active) ??
    closestTab(
      tabs.filter((tab) => tab.active !== false),
      pathname,
    );
  const ref = useRef<HTMLElement>(null);

  // On a phone, the current tab can lie past the edge.
  useEffect(() => {
    const link = ref.current?.querySelector<HTMLElement>("[aria-current]");
    if (link)
      ref.current?.scrollTo({ left: link.offsetLeft - (ref.current.clientWidth - link.offsetWidth) / 2 });
  }, [current?.href]);

  return (
    <nav
      ref={ref}
      aria-label={label}
      className={clsx(
        "relative flex shrink-0 gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]",
        className,
      )}
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab === current ? "page" : undefined}
          className={clsx(
            "flex h-10 items-center gap-1.5 border-b-2 px-2.5 font-medium whitespace-nowrap -outline-offset-2",
            tab === current ? "border-accent" : "text-muted hover:text-fg border-transparent",
          )}
        >
          {tab.label}{" "}
          {tab.count !== undefined && (
            <Badge className="tabular-nums">{tab.count.toLocaleString("en")}</Badge>
          )}
          <LinkPending />
        </Link>
      ))}
    </nav>
  );
}
