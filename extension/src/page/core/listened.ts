// Which elements a pointer listener makes into controls.
import { lookOf } from "./look";

/** Elements on which the host has found a pointer listener, which no script can see. */
export const listening = new WeakSet<Element>();

const CONTROLS = "a[href], button, input, select, textarea, [role], [contenteditable]";
const TALLEST_WITH_CONTROLS = 150;
const TALLEST = 400;
const FEW = 4;

/** A list that listens for its rows is no control, and each of its rows is one. */
export function isListenedTo(element: Element): boolean {
  if (listens(element)) return !delegates(element) && !isContainer(element);
  const parent = element.parentElement;
  if (!parent) return false;
  const served =
    listens(parent) ||
    (parent.localName === "tbody" &&
      parent.parentElement !== null &&
      listens(parent.parentElement));
  return served && delegates(parent) && isRepeated(element) && !isContainer(element);
}

function listens(element: Element): boolean {
  const look = lookOf(element);
  look.listens ??=
    (listening.has(element) || element.hasAttribute("onclick")) && !element.matches("html, body");
  return look.listens;
}

function delegates(element: Element): boolean {
  if (element.matches("table, tbody, ul, ol")) return true;
  const isItem =
    element.matches('tr, td, li, [role="row"]') ||
    [element.previousElementSibling, element.nextElementSibling].some(
      (other) => other && areAlike(element, other) && listens(other),
    );
  const second = element.firstElementChild?.nextElementSibling;
  const third = second?.nextElementSibling;
  // Two bare boxes are more likely the title and text of one card.
  return (
    !isItem &&
    !!second &&
    isRepeated(second) &&
    (second.classList.length > 0 || (!!third && areAlike(second, third))) &&
    lookOf(second).display !== "inline"
  );
}

/** A part of the page that listens for what is in it, or for clicks that close a menu. */
function isContainer(element: Element): boolean {
  const { height } = lookOf(element).box;
  if (height > TALLEST) return element.getElementsByTagName("*")[FEW] !== undefined;
  return (
    height > TALLEST_WITH_CONTROLS &&
    !isRepeated(element) &&
    element.querySelector(CONTROLS) !== null
  );
}

export function isRepeated(element: Element): boolean {
  const { previousElementSibling: before, nextElementSibling: after } = element;
  return (
    (before !== null && areAlike(element, before)) || (after !== null && areAlike(element, after))
  );
}

function areAlike(a: Element, b: Element): boolean {
  return a.localName === b.localName && (a.matches("tr, li") || a.classList[0] === b.classList[0]);
}
