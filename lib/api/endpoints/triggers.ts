export const triggerEndpoints = {};
