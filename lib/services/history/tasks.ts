import { readTimeline } from "./read-timeline";

export const historyTasks = { readTimeline };
