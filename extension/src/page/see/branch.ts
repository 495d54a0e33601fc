import type { Area } from "../core/look";
import type { Sight } from "../core/sight";
import type { Kind, Shape } from "./classify";
import type { Part } from "./part";

/** An element in the walk's tree. One that was never opened is what the budget left out. */
export interface Branch {
  element: Element;
  /** A run of the element's many children, which this branch stands for instead. */
  nodes?: Node[];
  /** The sight of its parent. */
  above: Sight;
  /** The viewport, or the window of the scroll container that it lies in. */
  view: Area;
  /** How far that window is from the viewport. */
  offset: number;
  distance: number;
  /** Part of a box that is shown whole or not at all. */
  glued: boolean;
  /** Hidden until something is hovered. */
  onHover: boolean;
  /** It is drawn, but the page lets no input reach it. */
  inert: boolean;
  /** The name of the control around it, which its text need not repeat. */
  said: string;
  opened: boolean;
  shape: Shape;
  kind: Kind;
  part?: Part;
  /** The label or picture that is drawn for a control without a box. */
  boxOf?: Element;
  children: (Branch | string)[];
}

export function newBranch(element: Element, above: Sight, view: Area): Branch {
  return {
    element,
    nodes: undefined,
    above,
    view,
    offset: 0,
    distance: 0,
    glued: false,
    onHover: false,
    inert: false,
    said: "",
    opened: false,
    shape: "inline",
    kind: "plain",
    part: undefined,
    children: [],
  };
}
