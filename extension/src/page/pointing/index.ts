export const pointingFunctions = {};
