// Brings an element into view for a picture, and puts every scroll position back afterwards.
import { isVisible } from "../core/aria";
import { phrase } from "../core/describe";
import { toOwnerSpace } from "../core/frame-space";
import { ownerOf, ownerOfFrame } from "../core/handed";
import { type Area, encloses, intersection, lookOf, overlaps, viewport } from "../core/look";
import { notYet } from "../core/refusal";
import { isSeen, scrollsThePage } from "../core/sight";
import { nextFrame } from "../core/time";
import { contains, elementAt, lineOf } from "../core/tree";
import { onTarget } from "../locate/resolve";

const MAX_FRAMES_FOR_RESIZE = 20;

/** As the host's `Exposure.Exposed`. */
interface Exposed {
  box: Area;
  cut: boolean;
}

const positions = new Map<Element, ScrollToOptions>();

/** The part of its box that its containers let be seen, in this document's viewport. */
export const expose = onTarget((element) => {
  if (!isVisible(element)) throw notYet("not_visible", `The ${phrase(element)} is not visible.`);
  return bringIntoView(element, () => element.getBoundingClientRect());
});

/** The same for a box in a child frame. */
export function exposeThrough({ frameId, box }: { frameId: string; box: Area }): Exposed {
  const owner = ownerOfFrame(frameId);
  const inOwner = () => {
    const corners = [box.left, box.right].flatMap((x) =>
      [box.top, box.bottom].map((y) => toOwnerSpace(owner, { x, y })),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return {
      left: Math.min(...xs),
      top: Math.min(...ys),
      right: Math.max(...xs),
      bottom: Math.max(...ys),
    };
  };
  const shown = bringIntoView(owner, () => intersection(inOwner(), owner.getBoundingClientRect()));
  return { box: shown.box, cut: !encloses(shown.box, inOwner()) };
}

/** Not `scrollIntoView`, which moves the frames around this one at a time of its own choosing. */
function bringIntoView(element: Element, measure: () => Area): Exposed {
  const windows: Element[] = [];
  let held = lookOf(element).position;
  for (const each of lineOf(element).drop(1)) {
    const { overflow, position, style } = lookOf(each);
    const holds =
      style.transform !== "none" ||
      (held !== "fixed" && (held !== "absolute" || position !== "static"));
    if (!holds) continue;
    held = position;
    if (overflow === "visible" || scrollsThePage(each)) continue;
    centre(each, element, measure, each.getBoundingClientRect());
    windows.push(each);
  }
  const page = document.scrollingElement;
  if (page && held !== "fixed")
    centre(page, element, measure, {
      left: 0,
      top: 0,
      right: page.clientWidth,
      bottom: page.clientHeight,
    });
  const { left, top, right, bottom } = windows
    .map((each) => each.getBoundingClientRect())
    .reduce<Area>(intersection, measure());
  const box = { left, top, right, bottom };
  return { box, cut: !encloses(box, measure()) };
}

/** The centre is the least likely place to lie under a sticky bar. */
function centre(scroller: Element, element: Element, measure: () => Area, window: Area): void {
  const shift = (from: "left" | "top", to: "right" | "bottom", anyway = false) => {
    const box = measure();
    if (!anyway && box[from] >= window[from] && box[to] <= window[to]) return 0;
    const size = window[to] - window[from];
    const spare = size - (box[to] - box[from]);
    return box[from] - window[from] - (anyway && spare < 0 ? size / 2 : Math.max(0, spare / 2));
  };
  scroll(scroller, shift("left", "right"), shift("top", "bottom"));
  // A picture can reach beyond the page's viewport, but not beyond a pane's.
  const fits = measure().bottom - measure().top <= window.bottom - window.top;
  if ((fits || scroller === document.scrollingElement) && isUnderBar(element, measure(), window))
    scroll(scroller, 0, shift("top", "bottom", true));
}

function isUnderBar(element: Element, box: Area, window: Area): boolean {
  const { left, top, right, bottom } = intersection(box, window);
  const isBar = (each: Element) =>
    /^(fixed|sticky)$/.test(lookOf(each).position) &&
    !contains(each, element) &&
    !contains(element, each);
  return [top + 1, (top + bottom) / 2, bottom - 1].some((y) => {
    const hit = elementAt({ x: (left + right) / 2, y });
    return hit !== null && lineOf(hit).some(isBar);
  });
}

function scroll(scroller: Element, left: number, top: number): void {
  if (left === 0 && top === 0) return;
  remember(scroller);
  scroller.scrollBy({ left, top, behavior: "instant" });
}

function remember(scroller: Element): void {
  if (!positions.has(scroller))
    positions.set(scroller, {
      left: scroller.scrollLeft,
      top: scroller.scrollTop,
      behavior: "instant",
    });
}

/** Before a resize, which can cut the position of the page and of its panes. */
export function rememberScroll(): void {
  for (const each of document.querySelectorAll("*")) {
    if (each.scrollTop !== 0 || each.scrollLeft !== 0) remember(each);
  }
}

export async function awaitSize({
  width,
  height,
}: {
  width: number;
  height: number;
}): Promise<void> {
  const differs = () => Math.abs(innerWidth - width) > 1 || Math.abs(innerHeight - height) > 1;
  for (let frames = 0; differs() && frames < MAX_FRAMES_FOR_RESIZE; frames++) await nextFrame();
  await nextFrame();
}

export function surveyFrames({ frameIds }: { frameIds: string[] }) {
  const shown = frameIds.flatMap((id) => {
    const owner = ownerOf(id);
    return owner && isSeen(owner) ? [{ id, box: owner.getBoundingClientRect() }] : [];
  });
  return {
    inView: shown.filter(({ box }) => overlaps(viewport(), box)).map(({ id }) => id),
    outOfView: shown.filter(({ box }) => !encloses(viewport(), box)).length,
  };
}

export async function awaitPaint(): Promise<void> {
  for (let frames = 0; frames < 3; frames++) await nextFrame();
}

export function restoreScroll(): void {
  for (const [scroller, position] of positions) scroller.scrollTo(position);
  positions.clear();
}

export function keepScroll(): void {
  positions.clear();
}
