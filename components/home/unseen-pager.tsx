"use client";

import type { ReactNode } from "react";
import { Pager } from "@/components/data-table/pager";
import { useUrlState } from "@/components/data-table/use-url-state";

/** Pages apart from the list of robots, which has the address's `cursor`. */
export function UnseenPager({ limit, total }: { limit: number; total: number }): ReactNode {
  const url = useUrlState();
  const offset = Number(url.get("unseen") ?? 0);
  if (total <= limit && offset === 0) return null;
  return (
    <Pager
      offset={offset}
      limit={limit}
      total={total}
      onChange={(unseen) => url.set({ unseen, cursor: url.get("cursor") })}
    />
  );
}
