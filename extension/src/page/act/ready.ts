// What an element must be before it is acted on.
import { isDisabled, isVisible, modalOver } from "../core/aria";
import { phrase } from "../core/describe";
import { lookOf } from "../core/look";
import { notYet } from "../core/refusal";
import { closest, contains, elementAt, focusedElement, lineOf } from "../core/tree";
import { candidates } from "./surface";

const SCROLL_BAR = 20;
const START_PATIENCE_MS = 3000;
const MOVES =
  /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|padding|(max|min)?(width|height)|grid|flex)/i;

export function requireVisible(element: Element): void {
  if (!isVisible(element)) {
    throw notYet(
      "not_visible",
      `The ${phrase(element)} is not visible. It may be in a closed menu, or show only on hover.`,
      { hint: ["state"] },
    );
  }
}

/** Until its scripts have run, a page shows controls that do nothing. One that stalls is let be. */
function requireStarted(element: Element): void {
  if (document.readyState === "complete" || performance.now() > START_PATIENCE_MS) return;
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.domContentLoadedEventEnd === 0)
    throw notYet("not_stable", `The page of the ${phrase(element)} is still loading.`);
}

export function requireEnabled(element: Element): void {
  requireStarted(element);
  const component =
    element.localName.includes("-") && element.matches('[disabled]:not([disabled="false"])');
  if (component || isDisabled(element))
    throw notYet("disabled", `The ${phrase(element)} is disabled.`);
}

/** Text and choices need no pointer, but a person could not enter them behind a modal either. */
export function requireInReach(element: Element): void {
  if (closest(element, (each) => each.hasAttribute("inert")))
    throw notYet("covered", `The ${phrase(element)} is inert.`, { hint: ["state"] });
  const wall = element === focusedElement() ? undefined : wallOver(element);
  if (wall)
    throw notYet(
      "covered",
      `The ${phrase(element)} is behind ${phrase(modalOver(element) ?? wall)}.`,
      { hint: ["state"] },
    );
}

/** A modal, or any layer over the whole viewport, that lies on top of the element. */
function wallOver(element: Element): Element | undefined {
  const point = candidates(element).next().value;
  // Out of view, a backdrop cannot be told from a background unless a modal says so.
  if (!point && !modalOver(element)) return undefined;
  const hit = elementAt(point ?? { x: 1, y: 1 });
  const isWall = (each: Element) => {
    const { position, box } = lookOf(each);
    return (
      each.matches("dialog:modal") ||
      (position === "fixed" &&
        box.width >= innerWidth - SCROLL_BAR &&
        box.height >= innerHeight - SCROLL_BAR)
    );
  };
  const wall = hit && closest(hit, (each) => isWall(each) || each.ariaModal === "true");
  return wall && !contains(wall, element) ? wall : undefined;
}

/**
 * Asks the animations rather than watching two frames go by. Motion made by script shows in none,
 * and is caught by the guard, which judges the press where it really lands.
 */
export function requireStill(element: Element): void {
  if (lineOf(element).some((each) => each.getAnimations().some(isMoving))) {
    throw notYet("not_stable", `The ${phrase(element)} is still moving.`);
  }
}

/** An endless animation, such as a pulse, would never be waited out. */
export function isMoving({ effect, playState, timeline }: Animation): boolean {
  return (
    playState === "running" &&
    timeline === document.timeline &&
    effect instanceof KeyframeEffect &&
    Number(effect.getComputedTiming().endTime) < 4000 &&
    effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVES.test(key)))
  );
}
