"use client";

import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { api } from "@/components/api/client";
import type { BoardAccess } from "@/components/home/auto-refresh";
import { Card } from "@/components/ui/card";
import type { Width } from "@/lib/schemas/dashboard";
import type { ShownWidget } from "@/lib/schemas/widget-data";
import type { LoadPage } from "./table-widget";
import { WidgetBody } from "./widget-body";

const SPANS: Record<Width, string> = {
  quarter: "sm:col-span-6 xl:col-span-3",
  third: "sm:col-span-6 xl:col-span-4",
  half: "lg:col-span-6",
  "two-thirds": "xl:col-span-8",
  full: "",
};

export function WidgetGrid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-12 gap-4">{children}</div>;
}

interface WidgetCardProps extends ComponentProps<"section"> {
  widget: ShownWidget;
  board: BoardAccess;
  controls?: ReactNode;
}

export function WidgetCard({ widget, board, controls, className, ...section }: WidgetCardProps): ReactNode {
  const loadPage: LoadPage = (page, signal) => {
    const input = { widgetId: widget.id, ...page };
    return "token" in board
      ? api("showPublishedWidget", { ...board, ...input }, signal)
      : api("showWidget", { ...board, ...input }, signal);
  };
  return (
    <Card
      flush
      {...section}
      aria-label={widget.title}
      className={clsx(
        "col-span-12 flex flex-col",
        widget.data.type === "counter" && widget.width === "quarter" && "max-sm:col-span-6",
        SPANS[widget.width],
        className,
      )}
    >
      <div className="flex min-h-11 items-center border-b pr-1.5 pl-4">
        <h2 className="min-w-0 flex-1 py-2 font-semibold wrap-anywhere">{widget.title}</h2>
        {controls}
      </div>
      <WidgetBody {...widget} loadPage={loadPage} />
    </Card>
  );
}
