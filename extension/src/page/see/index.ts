import { countElements, judgeAx } from "./ax";
import {
  awaitSize,
  expose,
  exposeThrough,
  keepScroll,
  rememberScroll,
  restoreScroll,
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
};
