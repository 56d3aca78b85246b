export const detectTasks = {};
