export const seeFunctions = {};
