import { countElements, judgeAx } from "./ax";
import {
  awaitPaint,
  awaitSize,
  endVisits,
  expose,
  exposeThrough,
  keepScroll,
  rememberScroll,
  restoreScroll,
  visitFrame,
} from "./expose";
import { find } from "./find";
import { frameSpace } from "./frame-space";
import { getAttributes, getBox, getStyle, getText, getValue } from "./get";
import { html, htmlTree } from "./markup";
import { noteListeners, outline, outlineWithin, pageFacts } from "./state";

export const seeFunctions = {
  outline,
  outlineWithin,
  noteListeners,
  pageFacts,
  find,
  getText,
  getValue,
  getAttributes,
  getStyle,
  getBox,
  frameSpace,
  html,
  judgeAx,
  countElements,
  expose,
  exposeThrough,
  rememberScroll,
  awaitSize,
  restoreScroll,
  keepScroll,
  htmlTree,
 visitFrame, endVisits, awaitPaint,
};
