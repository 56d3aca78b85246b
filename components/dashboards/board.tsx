import { LayoutDashboard } from "lucide-react";
import type { ReactNode } from "react";
import { AutoRefresh, type BoardAccess } from "@/components/home/auto-refresh";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { DashboardView } from "@/lib/schemas/dashboard";
import type { ShownDashboard } from "@/lib/schemas/widget-data";
import { EditableBoard } from "./editable-board";
import { WidgetCard, WidgetGrid } from "./widget-card";

interface BoardProps {
  shown: ShownDashboard;
  board: BoardAccess;
  /** Given to those who may change it. */
  editable?: DashboardView;
}

export function Board({ shown: { widgets, stamp }, board, editable }: BoardProps): ReactNode {
  return (
    <>
      {widgets.length === 0 ? (
        <Card flush>
          <EmptyState icon={LayoutDashboard} title="No widgets yet">
            {editable && "Add a table, a chart, a counter or a feed of changes."}
          </EmptyState>
        </Card>
      ) : editable ? (
        <EditableBoard dashboard={editable} shown={widgets} />
      ) : (
        <WidgetGrid>
          {widgets.map((widget) => (
            <WidgetCard key={widget.id} widget={widget} board={board} />
          ))}
        </WidgetGrid>
      )}
      <AutoRefresh stamp={stamp} board={board} />
    </>
  );
}
