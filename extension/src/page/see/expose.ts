// Brings an element into view for a picture, and puts every scroll position back afterwards.
import { isVisible } from "../core/aria";
import { phrase } from "../core/describe";
import { toOwnerSpace } from "../core/frame-space";
import { ownerOf } from "../core/handed";
import { type Area, encloses, intersection, lookOf, overlaps, viewport } from "../core/look";
import { notYet } from "../core/refusal";
import { isSeen, scrollsThePage } from "../core/sight";
import { nextFrame } from "../core/time";
import { lineOf } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { ownerOfFrame } from "./frame-space";

const MAX_FRAMES_FOR_RESIZE = 20;

const positions = new Map<Element, ScrollToOptions>();

/** The part of its box that its containers let be seen, in this document's viewport. */
export const expose = onTarget((element) => {
  if (!isVisible(element)) throw notYet("not_visible", `The ${phrase(element)} is not visible.`);
  return bringIntoView(element, () => element.getBoundingClientRect());
});

/** The same for a box in a child frame. */
export function exposeThrough({ frameId, box }: { frameId: string; box: Area }): Area {
  const owner = ownerOfFrame(frameId);
  return bringIntoView(owner, () => {
    const corners = [box.left, box.right].flatMap((x) =>
      [box.top, box.bottom].map((y) => toOwnerSpace(owner, { x, y })),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const around = {
      left: Math.min(...xs),
      top: Math.min(...ys),
      right: Math.max(...xs),
      bottom: Math.max(...ys),
    };
    return intersection(around, owner.getBoundingClientRect());
  });
}

/** Not `scrollIntoView`, which moves the frames around this one at a time of its own choosing. */
function bringIntoView(element: Element, measure: () => Area): Area {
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
    centre(each, measure(), each.getBoundingClientRect());
    windows.push(each);
  }
  const page = document.scrollingElement;
  if (page && held !== "fixed")
    centre(page, measure(), {
      left: 0,
      top: 0,
      right: page.clientWidth,
      bottom: page.clientHeight,
    });
  const { left, top, right, bottom } = windows
    .map((each) => each.getBoundingClientRect())
    .reduce<Area>(intersection, measure());
  return { left, top, right, bottom };
}

/** The centre is the least likely place to lie under a sticky bar. */
function centre(scroller: Element, box: Area, window: Area): void {
  const shift = (from: "left" | "top", to: "right" | "bottom") => {
    if (box[from] >= window[from] && box[to] <= window[to]) return 0;
    const spare = window[to] - window[from] - (box[to] - box[from]);
    return box[from] - window[from] - Math.max(0, spare / 2);
  };
  const by = { left: shift("left", "right"), top: shift("top", "bottom") };
  if (by.left === 0 && by.top === 0) return;
  remember(scroller);
  scroller.scrollBy({ ...by, behavior: "instant" });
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
