// The page's half of every pointer action: wait, scroll, choose a point, hit-test, arm the guard.
import { isControl, isField, isVisible } from "../core/aria";
import { describe, identify, phrase } from "../core/describe";
import { fingerprintOf, forgetRows, keyOf } from "../core/fingerprint";
import { toOwnerSpace } from "../core/frame-space";
import { ownerOfFrame } from "../core/handed";
import { never, notYet, type Refusal } from "../core/refusal";
import { nextFrame } from "../core/time";
import { closest, contains, elementAt, focusedElement, lineOf, type Point } from "../core/tree";
import { onTarget, resolve } from "../locate/resolve";
import { armGuard, type GuardSpec } from "./guard";
import { requireEnabled, requireStill, requireVisible } from "./ready";
import { candidates, pointOn, type Surface, surfacesOf } from "./surface";

/** Each leaves the element somewhere else, and so out from under a different sticky bar. */
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];

interface AimArgs {
  guard: GuardSpec;
  offset?: Point;
  /** Set when an outer frame hid the last point: the number of the alignment to scroll to. */
  rescroll?: number;
}

export const aim = onTarget(async (element, { guard, offset, rescroll }: AimArgs, query) => {
  const surfaces = surfacesOf(element, guard.presses === 0);
  if (surfaces.length === 0) requireVisible(element);
  if (guard.presses > 0) requireEnabled(element);
  requireStill(element);
  const identity = identityOf(element);
  let found = rescroll === undefined ? reach(surfaces, offset, true) : undefined;
  if (!found) {
    scrollToReach(element, surfaces, offset, rescroll);
    // Scrolling lets a virtual list recycle rows and a header turn sticky, so look again.
    await nextFrame();
    if (resolve(query).element !== element || identityOf(element) !== identity) {
      throw notYet("not_stable", `The ${phrase(element)} changed while it was scrolled into view.`);
    }
    found = reach(surfaces, offset, false);
  }
  if (!found) throw obstructed(element, surfaces[0]?.element ?? element, offset);
  // A component or wrapper is as disabled as the control inside it that would be hit.
  if (guard.presses > 0) requireEnabled(elementAt(found.point) ?? element);
  armGuard(guard, element, found.surface, () => guard.presses === 0 || sameRow(element, identity));
  const focused = focusedElement();
  const blurs = focused !== null && isField(focused) && !contains(element, focused);
  return { ...found.point, onSelf: found.surface.element === element, blurs };
});

/** Carries a point of a child frame into this document, where the frame must be on top. */
export function aimThrough(args: { frameId: string; point: Point; guard?: GuardSpec }): Point {
  const owner = ownerOfFrame(args.frameId);
  requireVisible(owner);
  requireStill(owner);
  const point = toOwnerSpace(owner, args.point);
  const hit = elementAt(point);
  if (hit !== owner) throw blockedBy(hit, owner);
  // Input that arrives in this document has missed the frame.
  if (args.guard)
    armGuard(args.guard, owner, { element: owner, accepts: () => false }, () => false);
  return point;
}

/** For `--force`: it reaches the element whatever lies over it, but is not a real click. */
export const clickByScript = onTarget((element, { presses }: { presses: number }) => {
  if (element.matches(":disabled"))
    throw never("disabled", `The ${phrase(element)} is disabled, and takes no click.`);
  const init = { bubbles: true, cancelable: true, composed: true, view: window };
  for (let detail = 1; detail <= presses; detail++)
    element.dispatchEvent(new MouseEvent("click", { ...init, detail }));
  if (presses === 2) element.dispatchEvent(new MouseEvent("dblclick", { ...init, detail: 2 }));
});

export function describePoint(point: Point) {
  const hit = elementAt(point);
  if (!hit)
    throw never("not_visible", `The point lies outside the ${innerWidth}x${innerHeight} viewport.`);
  const control = closest(hit, isControl) ?? hit;
  requireEnabled(control);
  return identify(control);
}

/** The element's key and its row, so that a node recycled before the press is noticed. */
function identityOf(element: Element): string {
  forgetRows();
  return keyOf(fingerprintOf(element, "", ""));
}

/** Hovering may add buttons to the row, or swap one of its texts for them. */
function sameRow(element: Element, identity: string): boolean {
  const now = identityOf(element);
  if (now === identity) return true;
  const [was, is] = [new Set(identity.split("\n")), new Set(now.split("\n"))];
  return was.isSubsetOf(is) || is.isSubsetOf(was);
}

/** `inPlace` asks for more than a sliver at the edge of the view, which a toolbar may be about to cover. */
function reach(surfaces: Surface[], offset: Point | undefined, inPlace: boolean) {
  for (const surface of surfaces) {
    const box = surface.element.getBoundingClientRect();
    if (
      inPlace &&
      Math.min(box.bottom, innerHeight) - Math.max(box.top, 0) < Math.min(box.height, 8)
    )
      continue;
    const point = pointOn(surface, offset);
    if (point) return { surface, point };
  }
  return undefined;
}

function scrollToReach(
  element: Element,
  surfaces: Surface[],
  offset?: Point,
  rescroll?: number,
): void {
  const first = (rescroll ?? 0) % ALIGNMENTS.length;
  const subjects = new Set(
    surfaces
      .map((surface) => surface.element)
      .concat(element)
      .filter(isVisible),
  );
  const scrollers = lineOf(element)
    .map((each) => ({ each, top: each.scrollTop, left: each.scrollLeft }))
    .toArray();
  for (const block of [...ALIGNMENTS.slice(first), ...ALIGNMENTS.slice(0, first)]) {
    for (const subject of subjects) {
      const boxed =
        subject.getClientRects().length > 0 ? subject : (subject.firstElementChild ?? subject);
      boxed.scrollIntoView({
        block,
        inline: block === "center" ? "nearest" : block,
        behavior: "instant",
      });
      if (reach(surfaces, offset, false)) return;
    }
  }
  // No position helps. If it was in view, the owner's page goes back to where it was.
  for (const { each, top, left } of scrollers) each.scrollTo({ top, left, behavior: "instant" });
  if (candidates(element, offset).next().done)
    element.scrollIntoView({ block: "center", behavior: "instant" });
}

function obstructed(element: Element, surface: Element, offset?: Point): Refusal {
  const point = candidates(surface, offset).next().value;
  const hit = point ? elementAt(point) : null;
  if (hit && contains(element, hit)) {
    const inner = closest(hit, isControl) ?? hit;
    return never(
      "covered",
      `Every point of the ${phrase(element)} belongs to a control inside it. Name that control.`,
      { candidates: [describe(inner)] },
    );
  }
  if (hit && contains(hit, element) && getComputedStyle(element).pointerEvents === "none") {
    return notYet("disabled", `The ${phrase(element)} takes no pointer input.`);
  }
  return blockedBy(hit, element);
}

function blockedBy(hit: Element | null, element: Element): Refusal {
  if (!hit) return notYet("not_visible", `The ${phrase(element)} cannot be scrolled into view.`);
  const layer = closest(
    hit,
    (each) =>
      !contains(each, element) && /fixed|sticky|absolute/.test(getComputedStyle(each).position),
  );
  const obstacle = layer ?? hit;
  const verb = contains(obstacle, element) ? "is clipped or covered by" : "is covered by";
  return notYet("covered", `The ${phrase(element)} ${verb} ${phrase(obstacle)}.`, {
    candidates: [describe(obstacle)],
    hint: ["state"],
  });
}
