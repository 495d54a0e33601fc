export const actFunctions = {};
