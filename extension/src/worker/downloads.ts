export const downloadOperations = {};
