// Watches what a page makes of a drag.
import { phrase } from "../core/describe";
import { listening } from "../core/listened";
import { elementOf, type Handle } from "../core/refs";
import { notYet } from "../core/refusal";
import { nextFrame } from "../core/time";
import { contains, elementAt, lineOf, type Point } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { isMoving, requireStill, requireVisible } from "./ready";
import { candidates } from "./surface";
import { EVERYTHING } from "./watch";

/** Sortable, for one, looks at the pointer every 50 ms. */
const POINTER_POLL_MS = 60;
const GLIDE_MS = 500;

interface Watch {
  stop(): void;
  observer: MutationObserver;
  changed: boolean;
  dropped: boolean;
  /** A handler below the document took the drop; many pages cancel every drop at the top. */
  handled: boolean;
  lastOver?: Event;
}

let watch: Watch | undefined;

export function watchDrag(): void {
  watch?.stop();
  const listeners = new AbortController();
  const observer = new MutationObserver(() => {
    seen.changed = true;
  });
  const seen: Watch = {
    observer,
    changed: false,
    dropped: false,
    handled: false,
    stop() {
      listeners.abort();
      observer.disconnect();
    },
  };
  watch = seen;
  observer.observe(document, EVERYTHING);
  const { signal } = listeners;
  addEventListener("input", () => Object.assign(seen, { changed: true }), {
    capture: true,
    signal,
  });
  addEventListener("dragover", (lastOver) => Object.assign(seen, { lastOver }), {
    capture: true,
    signal,
  });
  addEventListener("drop", () => Object.assign(seen, { dropped: true, handled: true }), {
    capture: true,
    signal,
  });
  document.documentElement.addEventListener(
    "drop",
    (event) => Object.assign(seen, { handled: event.defaultPrevented }),
    { signal },
  );
  setTimeout(seen.stop, 30_000);
}

export async function dropReport() {
  await nextFrame();
  watch?.stop();
  return { changed: watch?.changed, dropped: watch?.dropped, handled: watch?.handled };
}

/** A point on the destination. What is being dragged often lies over it, and does not count. */
export const prepareDrop = onTarget(async (element, { from }: { from?: Point }) => {
  requireVisible(element);
  requireStill(element);
  for (const each of lineOf(element))
    if (each.parentNode instanceof ShadowRoot) watch?.observer.observe(each.parentNode, EVERYTHING);
  const carried = from && elementAt(from);
  const free = (point: Point) => {
    const hit = elementAt(point);
    return hit !== null && (contains(element, hit) || hit === carried);
  };
  if (!candidates(element).take(1).some(free)) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    await nextFrame();
  }
  const point = candidates(element).find(free);
  // A sortable list makes room only once the pointer is past an item's middle.
  const past = point &&
    from && {
      x: point.x + 2 * Math.sign(Math.round(point.x - from.x)),
      y: point.y + 2 * Math.sign(Math.round(point.y - from.y)),
    };
  if (point) return past && free(past) ? past : point;
  const centre = candidates(element).next().value;
  const hit = centre && elementAt(centre);
  throw notYet(
    "covered",
    `The ${phrase(element)} is ${hit ? `covered by ${phrase(hit)}` : "out of view"}.`,
  );
});

/**
 * Holds the item over the destination for a moment. A list takes no notice of the pointer while its
 * items glide, so this waits for any that do, and is then false.
 */
export async function restOverDrop(): Promise<boolean> {
  if (!watch?.changed) return true;
  const gliding = () => document.getAnimations().filter(isMoving);
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const wasGliding = gliding().length > 0;
  await pause(POINTER_POLL_MS);
  const glides = gliding().map((each) => each.finished);
  await Promise.race([Promise.allSettled(glides), pause(GLIDE_MS)]);
  return !wasGliding && glides.length === 0;
}

/** A page says that it takes a drop by cancelling `dragover`. */
export function acceptsDrop(): boolean {
  return watch?.lastOver?.defaultPrevented ?? false;
}

/** Whether a drag that changed no markup can still have done something. */
export function mayHaveTakenDrag({ source }: { source: Handle }): boolean {
  const element = elementOf(source);
  return (
    !element || lineOf(element).some((each) => each.localName === "canvas" || listening.has(each))
  );
}
