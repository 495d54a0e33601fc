export const dataFunctions = {};
