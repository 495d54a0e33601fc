import { handoverOperations } from "./handover";

export const pointingOperations = { ...handoverOperations };
