export const deliveryTasks = {};
