export const ownerFunctions = {};
