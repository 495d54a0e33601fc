// What an element must be before it is acted on.
import { isDisabled, isVisible, modalOver } from "../core/aria";
import { phrase } from "../core/describe";
import { notYet } from "../core/refusal";
import { closest, elementAt, lineOf } from "../core/tree";
import { candidates, pointOn, surfacesOf } from "./surface";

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

export function requireEnabled(element: Element): void {
  const component =
    element.localName.includes("-") && element.matches('[disabled]:not([disabled="false"])');
  if (component || isDisabled(element))
    throw notYet("disabled", `The ${phrase(element)} is disabled.`);
}

/** Text and choices need no pointer, but a person could not enter them behind a modal either. */
export function requireInReach(element: Element): void {
  const modal = modalOver(element);
  if (!modal && !closest(element, (each) => each.hasAttribute("inert"))) return;
  // A dialog's own drop-down is often drawn outside it, and on top.
  if (surfacesOf(element, true).some((surface) => pointOn(surface))) return;
  const hit = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const inView = !candidates(element).next().done;
  if (
    modal &&
    !inView &&
    hit &&
    !closest(hit, (each) => getComputedStyle(each).position === "fixed" || each === modal)
  )
    return;
  throw notYet(
    "covered",
    `The ${phrase(element)} is ${modal ? `behind ${phrase(modal)}` : "inert"}.`,
    { hint: ["state"] },
  );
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
function isMoving({ effect, playState, timeline }: Animation): boolean {
  return (
    playState === "running" &&
    timeline === document.timeline &&
    effect instanceof KeyframeEffect &&
    Number(effect.getComputedTiming().endTime) < 4000 &&
    effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVES.test(key)))
  );
}
