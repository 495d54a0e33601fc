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
  htmlTree,
};
