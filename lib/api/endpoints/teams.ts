export const teamEndpoints = {};
