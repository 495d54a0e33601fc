// Where a press counts as a press of an element.

import { contentBox, isControl, isField, isVisible, isWidget, nameOf } from "../core/aria";
import { imageOf, middleOf } from "../core/image-map";
import { labelsFor } from "../core/name";
import {
  allElements,
  closest,
  contains,
  elementAt,
  lineOf,
  type Point,
  parentOf,
} from "../core/tree";

/** The centre first, then outwards, as fractions of a box. */
const SPOTS = [0.5, 0.3, 0.7, 0.12, 0.88, 0.03, 0.97];

const TALLEST_FIELD = 80;

export interface Surface {
  /** The element, its label, or the control that takes its clicks. */
  element: Element;
  /** Whether a hit there reaches the element and no other control. */
  accepts(hit: Element): boolean;
  /** Where to try first, from its top left corner. */
  spot?: Point;
}

/**
 * The ways to reach an element, the most direct first.
 *
 * @param anyPart a hover or a drop is right on any part, where a click must avoid inner controls
 */
export function surfacesOf(element: Element, anyPart: boolean): Surface[] {
  const around = (outer: Element): Surface => ({
    element: outer,
    accepts: (hit) => contains(outer, hit) && (anyPart || !rivalAt(hit, outer, element)),
  });
  const image = imageOf(element);
  if (image && element instanceof HTMLAreaElement)
    return [{ element: image, accepts: (hit) => hit === element, spot: middleOf(element) }];
  const surfaces = [around(element), ...labelsFor(element).map(around)];
  const passesClicks = getComputedStyle(element).pointerEvents === "none" && !isWidget(element);
  const control = passesClicks && closest(element, (each) => each !== element && isControl(each));
  if (control) surfaces.push({ element, accepts: around(control).accepts });
  // A combo box often lies under the placeholder of the box that is drawn for it.
  const drawn =
    isField(element) &&
    element.role === "combobox" &&
    lineOf(element).drop(1).take(4).find(isControl);
  if (drawn && drawn.getBoundingClientRect().height <= TALLEST_FIELD)
    surfaces.push({ element, accepts: around(drawn).accepts });
  // A switch may keep an input with no size, beside the picture that takes its clicks.
  const box = parentOf(element);
  if (box && isBareToggle(element, box)) surfaces.push(around(box));
  // A wrapper that its one control fills has no point of its own.
  if (!anyPart) {
    surfaces.push({
      element,
      accepts: (hit) => contains(element, hit) && allElements(element).filter(isWidget).length <= 1,
    });
  }
  return surfaces.filter((surface) => isVisible(surface.element));
}

function isBareToggle(element: Element, box: Element): boolean {
  return (
    element.matches("input:is([type=checkbox], [type=radio])") &&
    element.checkVisibility() &&
    !isVisible(element) &&
    box.getBoundingClientRect().height <= TALLEST_FIELD &&
    allElements(box).filter(isWidget).length === 1
  );
}

/** Another control, such as a row's Delete button, that would take the press for itself. */
function rivalAt(hit: Element, surface: Element, meant: Element): boolean {
  for (const each of lineOf(hit)) {
    if (each === surface || each === meant) return false;
    if (surface instanceof HTMLLabelElement ? isWidget(each) : isControl(each)) {
      if (!isPartOf(each, surface)) return true;
    }
  }
  return false;
}

/** The inner working of a control: a component's own button, a label's input, a menu item's link. */
function isPartOf(inner: Element, outer: Element): boolean {
  if (outer instanceof HTMLLabelElement) return outer.control === inner;
  if (
    !isWidget(inner) &&
    isWidget(outer) &&
    !outer.matches('[role="option"], [role="treeitem"], [role="tab"], [role="combobox"]')
  )
    return true;
  const name = nameOf(inner);
  return (
    (name !== "" && name === nameOf(outer)) ||
    (isField(inner) && outer.matches('[role="combobox"]'))
  );
}

/** A point in the viewport at which the surface really is on top. */
export function pointOn(surface: Surface, offset?: Point): Point | undefined {
  const { element, spot } = surface;
  const isOnIt = (point: Point) => {
    const hit = elementAt(point);
    return hit !== null && surface.accepts(hit);
  };
  return (
    candidates(element, offset ?? spot).find(isOnIt) ??
    (spot && !offset ? candidates(element).find(isOnIt) : undefined)
  );
}

export function* candidates(element: Element, offset?: Point): Generator<Point> {
  const outer = element.getBoundingClientRect();
  if (offset) {
    yield { x: outer.x + offset.x, y: outer.y + offset.y };
    return;
  }
  const own = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  // The contents come last, for a link around a floated image or an element with no box.
  for (const box of [...own.slice(0, 8), contentBox(element)]) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) continue;
    for (const y of SPOTS)
      for (const x of SPOTS) yield { x: left + x * width, y: top + y * height };
  }
}
