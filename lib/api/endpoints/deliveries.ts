export const deliveryEndpoints = {};
