import { phrase } from "../core/describe";
import { notYet } from "../core/refusal";
import { nextFrame } from "../core/time";
import { allElements, closest, elementAt } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { requireVisible } from "./ready";
import { candidates } from "./surface";

interface By {
  x: number;
  y: number;
}

/** The document, or in an app that does not scroll as a whole, its largest scrolling pane. */
export function scrollPage(by: By) {
  const root = document.scrollingElement ?? document.documentElement;
  const middle = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const modal =
    middle && closest(middle, (each) => each.matches('dialog:modal, [aria-modal="true"]'));
  if (!modal && overflows(root, by) && !/hidden|clip/.test(rootOverflow(by)))
    return scroll(root, by);
  const area = (each: Element) => each.clientWidth * each.clientHeight;
  const panes = (modal ? [modal, ...allElements(modal)] : allElements()).filter((each) =>
    scrolls(each, by),
  );
  return scroll(panes.sort((a, b) => area(b) - area(a))[0] ?? root, by);
}

/** The element, the pane that it wraps, or the pane that it is in. */
export const scrollElement = onTarget((element, by: By) => {
  requireVisible(element);
  const pane =
    [element, ...allElements(element)].find((each) => scrolls(each, by)) ??
    closest(element, (each) => scrolls(each, by));
  return scroll(pane ?? document.scrollingElement ?? element, by);
});

export const scrollIntoView = onTarget(async (element) => {
  requireVisible(element);
  const before = element.getBoundingClientRect();
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const after = element.getBoundingClientRect();
  if (candidates(element).next().done)
    throw notYet("not_visible", `The ${phrase(element)} cannot be scrolled into view.`);
  await nextFrame();
  return { moved: Math.round(Math.hypot(after.x - before.x, after.y - before.y)) };
});

async function scroll(pane: Element, by: By) {
  const { scrollLeft, scrollTop } = pane;
  pane.scrollBy({ left: by.x, top: by.y, behavior: "instant" });
  const moved = Math.round(
    Math.abs(pane.scrollLeft - scrollLeft) + Math.abs(pane.scrollTop - scrollTop),
  );
  // The page hears of it, and draws the rows of a virtual list, with the next frame.
  if (moved > 0) await nextFrame();
  return { moved };
}

function overflows(element: Element, by: By): boolean {
  return by.y === 0
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
}

function overflowOf(element: Element, by: By): string {
  return getComputedStyle(element)[by.y === 0 ? "overflowX" : "overflowY"];
}

function rootOverflow(by: By): string {
  const own = overflowOf(document.documentElement, by);
  return own === "visible" && document.body ? overflowOf(document.body, by) : own;
}

function scrolls(element: Element, by: By): boolean {
  return overflows(element, by) && /auto|scroll/.test(overflowOf(element, by));
}
