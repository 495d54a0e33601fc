import { nextPiece, prepareRequest, sendRequest } from "./request";
import { readStorage, writeStorage } from "./storage";

export const dataFunctions = { prepareRequest, sendRequest, nextPiece, readStorage, writeStorage };
