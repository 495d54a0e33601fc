import { nextFrame } from "../core/time";
import { aim, aimThrough, clickByScript, describePoint } from "./aim";
import { checkState, choose } from "./choose";
import {
  acceptsDrop,
  dropReport,
  mayHaveTakenDrag,
  prepareDrop,
  restOverDrop,
  watchDrag,
} from "./drag";
import {
  blur,
  fill,
  finishTyping,
  focus,
  isTyping,
  paste,
  readBack,
  requireFocus,
  startTyping,
} from "./edit";
import { addBytes, chosenInput, dropBytes, fileReport, inspectUpload, setBytes } from "./files";
import { guardReport, shiftSincePress } from "./guard";
import { scrollElement, scrollIntoView, scrollPage } from "./scroll";
import { contentOf, hasText, loaded, nextChange, quiet, settle, tally } from "./watch";

export const actFunctions = {
  acceptsDrop,
  addBytes,
  aim,
  aimThrough,
  blur,
  checkState,
  choose,
  chosenInput,
  clickByScript,
  contentOf,
  describePoint,
  dropBytes,
  dropReport,
  fileReport,
  fill,
  finishTyping,
  focus,
  guardReport,
  hasText,
  inspectUpload,
  isTyping,
  loaded,
  mayHaveTakenDrag,
  nextChange,
  nextFrame,
  paste,
  prepareDrop,
  quiet,
  readBack,
  requireFocus,
  restOverDrop,
  scrollElement,
  scrollIntoView,
  scrollPage,
  setBytes,
  settle,
  shiftSincePress,
  startTyping,
  tally,
  watchDrag,
};
