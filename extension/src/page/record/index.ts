export const recordFunctions = {};
