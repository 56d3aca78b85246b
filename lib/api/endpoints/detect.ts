export const detectEndpoints = {};
