export const pointingOperations = {};
