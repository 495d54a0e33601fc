// What became of an element between the aim, the press and the release.
import { isField, isVisible, isWidget, nameOf } from "../core/aria";
import { closest, elementAt, focusedElement } from "../core/tree";
import { isTextField } from "./field";

const NEEDS_CLICK =
  'a[href]:not([href^="#"], [href^="javascript:"]), input, label, summary, form button:not([type="button"]), :disabled';
const OPENS_ON_PRESS = 'select, option, [aria-haspopup], [aria-expanded="true"], [role="combobox"]';

/** A tooltip or a countdown may change a control's name, but not to one that says something else. */
export function isRenamed(element: Element, name: string): boolean {
  const [was = "", now = ""] = [name, nameOf(element)].map((each) => each.replace(/\d+/g, ""));
  return isWidget(element) && !isField(element) && !was.includes(now) && !now.includes(was);
}

export function actsOnPress(element: Element): boolean {
  return (
    isTextField(element) ||
    (element instanceof HTMLElement && element.isContentEditable) ||
    closest(element, (each) => each.matches(OPENS_ON_PRESS)) !== undefined
  );
}

/** A listener on the window sees only the host of a closed shadow tree. */
export function hitOf(event: MouseEvent): Element | null {
  const [target] = event.composedPath();
  return target instanceof Element
    ? elementAt({ x: event.clientX, y: event.clientY }, target)
    : null;
}

/** The element moved or was redrawn between press and release, so that no click reaches it. */
export function hasSlipped(
  element: Element,
  name: string,
  hit: Element | null,
  at: MouseEvent,
): boolean {
  // A click on a text field is for the focus, which the press has given it.
  if (isTextField(element) && focusedElement() === element) return false;
  // A list that chooses on the press redraws its options as it closes.
  if (
    element.role === "option" &&
    hit?.closest('[aria-selected="true"], [aria-expanded="false"]') &&
    !element.isConnected
  )
    return false;
  if (!element.isConnected) {
    return (
      hit !== null &&
      closest(hit, (each) => each.localName === element.localName && nameOf(each) === name) !==
        undefined
    );
  }
  const box = element.getBoundingClientRect();
  const inside =
    at.clientX >= box.left &&
    at.clientX <= box.right &&
    at.clientY >= box.top &&
    at.clientY <= box.bottom;
  return isVisible(element) && !inside;
}

/** Whether the browser itself does something on a click, and nothing on a press. */
export function needsClick(element: Element): boolean {
  return element.matches(NEEDS_CLICK);
}
