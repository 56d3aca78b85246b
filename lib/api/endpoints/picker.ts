export const pickerEndpoints = {};
