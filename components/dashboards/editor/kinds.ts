import {
  Activity,
  ChartColumn,
  ChartLine,
  Hash,
  ListOrdered,
  Rss,
  Table2,
  type LucideIcon,
} from "lucide-react";
import { api } from "@/components/api/client";
import type { Height, WidgetContent, WidgetType, Width } from "@/lib/schemas/dashboard";
import type { RobotView } from "@/lib/schemas/robot-view";
import { LIVE_CHANGES } from "@/lib/schemas/row-query";
import { MEASURES } from "../words";

interface Kind {
  name: string;
  about: string;
  icon: LucideIcon;
  width: Width;
  height?: Height;
  /** Absent: the widget starts from a robot. */
  start?: WidgetContent;
}

export const KINDS: Record<WidgetType, Kind> = {
  table: {
    name: "Table",
    about: "A robot's rows, with your filters and columns.",
    icon: Table2,
    width: "full",
  },
  feed: {
    name: "Latest changes",
    about: "A feed of what changed, across robots.",
    icon: Rss,
    width: "half",
    start: { type: "feed", changes: ["Created", "Changed", "Deleted"], columns: {} },
  },
  changes: {
    name: "Changes over time",
    about: "Created, Changed and Deleted rows by day.",
    icon: ChartColumn,
    width: "half",
    start: { type: "changes", days: 30 },
  },
  series: {
    name: "Number over time",
    about: "One numeric field, for the rows you choose.",
    icon: ChartLine,
    width: "half",
  },
  movers: {
    name: "Biggest movers",
    about: "The rows whose number rose or fell most.",
    icon: ListOrdered,
    width: "half",
  },
  counter: {
    name: "Counter",
    about: "How many rows match, or their sum or average.",
    icon: Hash,
    width: "quarter",
    height: "short",
  },
  health: {
    name: "Robot health",
    about: "Which robots are healthy, held or failing.",
    icon: Activity,
    width: "half",
    start: { type: "health" },
  },
};

/** A widget that already shows something: the robot's first rows tell which fields hold numbers and names. */
export async function startFromRobot(
  type: WidgetType,
  { id: robotId, fields, baselineRunId }: RobotView,
): Promise<WidgetContent> {
  const sample = baselineRunId ? await api("listResults", { runId: baselineRunId, limit: 3 }) : undefined;
  const holds = (name: string, kind: string): boolean => {
    const column = sample?.layout.fields.findIndex((field) => field.name === name) ?? -1;
    return sample?.rows.some(({ cells }) => typeof cells[column] === kind) ?? false;
  };
  const field =
    fields.find((each) => each.role !== "key" && (each.type === "number" || holds(each.name, "number")))
      ?.name ?? "";
  const texts = fields.filter((each) => each.type !== "url" && holds(each.name, "string"));
  const labelField = (texts.find(({ role }) => role !== "key") ?? texts[0] ?? fields[0]).name;
  const changes = [...LIVE_CHANGES];

  if (type === "series")
    return {
      type,
      robotId,
      field,
      labelField,
      rowIds: sample?.rows.map(({ rowId }) => rowId) ?? [],
      days: 30,
    };
  if (type === "movers")
    return { type, robotId, field, labelField, days: 7, by: "percent", direction: "both" };
  if (type === "counter") return { type, robotId, measure: "rows", changes, filters: [] };
  const columns = fields.map(({ name }) => name);
  return {
    type: "table",
    robotId,
    columns,
    changes,
    filters: [],
    order: "asc",
    showOld: true,
    showDeleted: true,
  };
}

export function suggestTitle(content: WidgetContent, robotName: string): string {
  if (content.type === "table") return robotName;
  if (content.type === "series") return `${robotName}: ${content.field}`;
  if (content.type === "movers") return `${robotName}: biggest movers`;
  if (content.type !== "counter") return KINDS[content.type].name;
  return `${robotName}: ${content.field ? `${MEASURES[content.measure].toLowerCase()} ${content.field}` : "rows"}`;
}
