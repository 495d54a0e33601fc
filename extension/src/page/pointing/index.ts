import { judgeSignIn } from "./sign-in";

export const pointingFunctions = { judgeSignIn };
