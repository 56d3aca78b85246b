export const pickerTasks = {};
