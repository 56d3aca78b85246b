export const runTasks = {};
