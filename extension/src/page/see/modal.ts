// What stands between the person and the page.
import { encloses, lookOf, viewport } from "../core/look";
import { isSeen } from "../core/sight";
import { closest, contains, elementAt, focusedElement, lineOf } from "../core/tree";

const DECLARED = 'dialog:modal, [aria-modal="true" i]';
const DIALOG = `${DECLARED}, dialog[open], [role="dialog"], [role="alertdialog"]`;

export function findModal(): Element | undefined {
  const centre = { x: innerWidth / 2, y: innerHeight / 2 };
  const stack = document.elementsFromPoint(centre.x, centre.y);
  const hit = stack[0] ? elementAt(centre, stack[0]) : null;
  const around = (start: Element | null, selector: string) =>
    start ? closest(start, (each) => each.matches(selector) && isSeen(each)) : undefined;
  const declared =
    around(hit, DECLARED) ??
    around(focusedElement(), DECLARED) ??
    [...document.querySelectorAll(DECLARED)].findLast(isSeen);
  if (declared || !hit || !hasBackdrop(stack)) return declared;
  const layer = lineOf(hit)
    .filter((each) => lookOf(each).position === "fixed")
    .toArray()
    .at(-1);
  const dialog =
    around(hit, DIALOG) ??
    around(focusedElement(), DIALOG) ??
    [...document.querySelectorAll(DIALOG)].findLast(isSeen);
  return dialog ?? (layer?.textContent?.trim() ? layer : undefined);
}

/** A fixed box over the whole viewport that dims the page, or has some of the page under it. */
function hasBackdrop(stack: Element[]): boolean {
  const whole = viewport();
  const inset = { ...whole, right: whole.right - 20, bottom: whole.bottom - 20 };
  const at = stack.findIndex(
    (each) => lookOf(each).position === "fixed" && encloses(lookOf(each).box, inset),
  );
  const cover = stack[at];
  if (!cover) return false;
  return (
    /^rgba\(.*, 0\.\d+\)$/.test(lookOf(cover).style.backgroundColor) ||
    stack.slice(at + 1).some((under) => !contains(under, cover) && under.textContent?.trim())
  );
}
