export const historyTasks = {};
