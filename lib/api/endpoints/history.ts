import { z } from "zod";
import { timelineSchema } from "@/lib/schemas/history";
import { getRowTimeline } from "@/lib/services/history/timeline";
import { listSparklines } from "@/lib/services/home/sparklines";
import { endpoint } from "../endpoint";

export const historyEndpoints = {
  getRowTimeline: endpoint(getRowTimeline, {
    method: "GET",
    path: "/robots/:robotId/rows/:rowId/timeline",
    summary: "Get a row's history",
    output: timelineSchema,
  }),
  listSparklines: endpoint(listSparklines, {
    method: "GET",
    path: "/sparklines",
    summary: "Count the changes in robots' recent runs",
    output: z.object({ sparklines: z.record(z.string(), z.array(z.int())) }),
  }),
};
