import { counterWidget } from "../dashboards/widgets/counter";
import { moversWidget } from "../dashboards/widgets/movers";
import { seriesWidget } from "../dashboards/widgets/series";
import { diffRuns } from "./diff-runs";
import { readTimeline } from "./read-timeline";

export const historyTasks = { readTimeline, diffRuns, counterWidget, seriesWidget, moversWidget };
