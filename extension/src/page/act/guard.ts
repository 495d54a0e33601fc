// Judges real input at the moment that it arrives, and swallows what would hit the wrong thing.
import { checkedOf, isDisabled, isField, isVisible, isWidget, nameOf } from "../core/aria";
import { phrase } from "../core/describe";
import { signal } from "../core/message";
import { noteAction } from "../core/subject";
import { nextTask, watchDeferredWork, watchForUndo } from "../core/time";
import { closest, contains, elementAt, focusedElement, type Point } from "../core/tree";
import { isTextField } from "./field";
import type { Surface } from "./surface";

const DOWN = ["pointerdown", "mousedown"];
const UP = ["pointerup", "mouseup"];
const RESULTS = ["click", "auxclick", "dblclick", "contextmenu"];
const NEEDS_CLICK =
  'a[href]:not([href^="#"], [href^="javascript:"]), input, label, summary, form button:not([type="button"]), :disabled';
const OPENS_ON_PRESS = 'select, option, [aria-haspopup], [aria-expanded="true"], [role="combobox"]';
/** Outlasts any command's use of it, and frees the page if the host dies meanwhile. */
const LIFETIME_MS = 15_000;

export interface GuardSpec {
  id: number;
  /** 0 for a hover. */
  presses: number;
  /** A drag: only the press is judged. */
  held?: boolean;
}

/**
 * - blocked: the page got nothing
 * - slipped: it got the press, but the click went astray
 * - pressed: no click followed, and the element may be one that needs none
 */
interface Verdict {
  id: number;
  outcome: "none" | "hit" | "blocked" | "slipped" | "pressed";
  final: boolean;
  /** The last button has come up, so the click is the page's whatever happens next. */
  released: boolean;
  obstacle?: string;
  checked?: boolean | "mixed";
}

interface Guard {
  verdict: Verdict;
  listeners: AbortController;
  element: Element;
  box: DOMRect;
  /** Resolves once the page has done what the input set off. */
  awaitEnd(): Promise<void>;
}

let current: Guard | undefined;

/** A click can be confirmed before the tasks that it posted have run. The next call waits for them. */
export let backlog: Promise<void> | undefined;

export function armGuard(
  spec: GuardSpec,
  element: Element,
  surface: Surface,
  isUnchanged: () => boolean,
): void {
  current?.listeners.abort();
  const listeners = new AbortController();
  const verdict: Verdict = { id: spec.id, outcome: "none", final: false, released: false };
  setTimeout(() => listeners.abort(), LIFETIME_MS);
  const pageHasDeferred = watchDeferredWork();
  let submit: Event | undefined;
  addEventListener(
    "submit",
    (event) => {
      submit = event;
    },
    { capture: true, signal: listeners.signal },
  );
  const name = nameOf(element);
  const finished = Promise.withResolvers<void>();
  let down = false;
  let released = 0;
  let swallowing = false;
  let clickOwed = false;
  const address = location.href;

  const on = (types: string[], judge: (event: MouseEvent) => void) => {
    const listener = (event: Event) => {
      if (!event.isTrusted) return;
      judge(event as MouseEvent);
      if (!swallowing) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types)
      addEventListener(type, listener, { capture: true, signal: listeners.signal });
  };
  const decide = (outcome: Verdict["outcome"], hit?: Element | null) => {
    Object.assign(verdict, { outcome, obstacle: hit ? phrase(hit) : undefined });
    swallowing = outcome !== "hit" && spec.presses > 0;
    if (swallowing) signal("guard", verdict);
  };
  const conclude = () => {
    listeners.abort();
    if (
      clickOwed &&
      verdict.outcome === "hit" &&
      location.href === address &&
      !actsOnPress(element)
    )
      verdict.outcome = element.matches(NEEDS_CLICK) ? "slipped" : "pressed";
    return Object.assign(verdict, { final: true, checked: checkedOf(element) });
  };
  // After the task, so that the host has first heard of any navigation that the click asked for.
  const finish = async () => {
    signal("guard", Object.assign(verdict, { released: true }));
    backlog = nextTask();
    await backlog;
    if (!verdict.final && pageHasDeferred(1)) {
      // The click's own timers were set after the one above.
      await nextTask();
      const checked = checkedOf(element);
      if (checked !== undefined && spec.presses > 0)
        await watchForUndo(() => checkedOf(element) === checked);
    }
    if (!verdict.final) signal("guard", conclude());
    finished.resolve();
  };
  const awaitEnd = async () => {
    if (!verdict.released) await nextTask();
    if (verdict.final) return;
    if (!verdict.released) {
      // A dialog or a native menu took the release.
      if (verdict.outcome === "hit" && released > 0) verdict.outcome = "slipped";
      if (verdict.outcome !== "none") conclude();
      return;
    }
    // Chrome itself puts off a form's request and a link's script.
    const navigates =
      submit?.defaultPrevented === false || closest(element, (each) => each.matches("a[href]"));
    // After real input, Chrome holds every timer back until the next frame.
    if (navigates || pageHasDeferred(1)) await finished.promise;
    else conclude();
  };
  current = {
    verdict,
    listeners,
    element: surface.element,
    box: surface.element.getBoundingClientRect(),
    awaitEnd,
  };

  if (spec.presses === 0) {
    on(["mousemove"], (event) => {
      const hit = hitOf(event);
      if (hit && surface.accepts(hit)) decide("hit");
      else decide("blocked", hit);
      void finish();
    });
    return;
  }
  on(DOWN, (event) => {
    if (down || swallowing) return;
    down = true;
    const hit = hitOf(event);
    const right =
      hit &&
      surface.accepts(hit) &&
      (released > 0 ||
        (isUnchanged() && !isRenamed(element, name) && !isDisabled(element) && !isDisabled(hit)));
    if (right) noteAction();
    if (right) decide("hit");
    else decide(released > 0 ? "slipped" : "blocked", hit);
    clickOwed = event.button === 0 && !spec.held && released === 0;
    if (right && spec.held) void finish();
  });
  on(UP, (event) => {
    if (event.type === "mouseup" && !down) return;
    down = false;
    const hit = elementAt({ x: event.clientX, y: event.clientY });
    if (!swallowing && verdict.outcome === "hit" && !(hit && surface.accepts(hit))) {
      if (hasSlipped(surface.element, name, hit, event)) decide("slipped", hit);
      // The press opened something, and the release must not choose from it.
      else
        swallowing =
          hit !== null && !contains(surface.element, hit) && closest(hit, isWidget) !== undefined;
    }
    if (++released === Math.max(spec.presses, 1)) void finish();
  });
  on(RESULTS, (event) => {
    const hit = hitOf(event);
    if (hit && (contains(surface.element, hit) || surface.accepts(hit))) clickOwed = false;
  });
  const noteDownload = (event: NavigateEvent) =>
    event.downloadRequest !== null && signal("download", {});
  navigation.addEventListener("navigate", noteDownload, { signal: listeners.signal });
}

/** How far the press has made its element move. */
export function shiftSincePress(): Point {
  if (current?.verdict.outcome !== "hit" || !isVisible(current.element)) return { x: 0, y: 0 };
  const now = current.element.getBoundingClientRect();
  return { x: now.x - current.box.x, y: now.y - current.box.y };
}

/** Ends the guard and says what it saw, if its last signal has not yet. */
export async function guardReport({ id }: { id: number }): Promise<Verdict> {
  const guard = current;
  if (guard?.verdict.id !== id) return { id, outcome: "none", final: true, released: false };
  await guard.awaitEnd();
  guard.listeners.abort();
  return guard.verdict;
}

/** A tooltip or a countdown may change a control's name, but not to one that says something else. */
function isRenamed(element: Element, name: string): boolean {
  const [was = "", now = ""] = [name, nameOf(element)].map((each) => each.replace(/\d+/g, ""));
  return isWidget(element) && !isField(element) && !was.includes(now) && !now.includes(was);
}

function actsOnPress(element: Element): boolean {
  return (
    isTextField(element) ||
    (element instanceof HTMLElement && element.isContentEditable) ||
    closest(element, (each) => each.matches(OPENS_ON_PRESS)) !== undefined
  );
}

/** A listener on the window sees only the host of a closed shadow tree. */
function hitOf(event: MouseEvent): Element | null {
  const [target] = event.composedPath();
  return target instanceof Element
    ? elementAt({ x: event.clientX, y: event.clientY }, target)
    : null;
}

/** The element moved or was redrawn between press and release, so that no click reaches it. */
function hasSlipped(element: Element, name: string, hit: Element | null, at: MouseEvent): boolean {
  // A click on a text field is for the focus, which the press has given it.
  if (isTextField(element) && focusedElement() === element) return false;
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
