import * as ax from "./ax";
import * as exposing from "./expose";
import { find } from "./find";
import { frameSpace } from "./frame-space";
import { getAttributes, getBox, getStyle, getText, getValue } from "./get";
import { html, htmlTree } from "./markup";
import * as state from "./state";

export const seeFunctions = {
  ...state,
  ...ax,
  ...exposing,
  find,
  frameSpace,
  getAttributes,
  getBox,
  getStyle,
  getText,
  getValue,
  html,
  htmlTree,
};
