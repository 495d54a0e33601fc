import { onTarget } from "../locate/resolve";
import { startRecording, stopRecording } from "./listen";
import { recogniseSite } from "./recognise";
import { subjectOf } from "./subject";

export const recordFunctions = {
  recogniseSite,
  startRecording,
  stopRecording,
  recordedSubject: onTarget((element) => subjectOf(element)),
};
