export const readFunctions = {};
