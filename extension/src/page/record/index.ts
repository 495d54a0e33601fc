import { recogniseSite } from "./recognise";

export const recordFunctions = { recogniseSite };
