export const ownerOperations = {};
