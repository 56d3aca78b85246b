export const robotEndpoints = {};
