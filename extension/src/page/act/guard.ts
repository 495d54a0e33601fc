// Judges real input at the moment that it arrives, and swallows what would hit the wrong thing.
import { checkedOf, isDisabled, isVisible, isWidget, nameOf } from "../core/aria";
import { phrase } from "../core/describe";
import { signal } from "../core/message";
import { noteAction } from "../core/subject";
import { nextTask, watchDeferredWork, watchForUndo } from "../core/time";
import { closest, contains, elementAt, type Point } from "../core/tree";
import { arm } from "./armed";
import { actsOnPress, hasSlipped, hitOf, isRenamed, needsClick } from "./press";
import type { Surface } from "./surface";

const DOWN = ["pointerdown", "mousedown"];
const UP = ["pointerup", "mouseup"];
const RESULTS = ["click", "auxclick", "dblclick", "contextmenu"];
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

let current: Guard | undefined;

export function armGuard(
  spec: GuardSpec,
  element: Element,
  surface: Surface,
  isUnchanged: () => boolean,
): void {
  current?.stop();
  current = new Guard(spec, element, surface, isUnchanged);
}

/** How far the press has made its element move. */
export function shiftSincePress(): Point {
  return current?.shift() ?? { x: 0, y: 0 };
}

/** Ends the guard and says what it saw, if its last signal has not yet. */
export async function guardReport({ id }: { id: number }): Promise<Verdict> {
  return current?.verdict.id === id
    ? current.report()
    : { id, outcome: "none", final: true, released: false };
}

/** A click can be confirmed before the tasks that it posted have run. The next call waits for them. */
export function clickBacklog(): Promise<void> | undefined {
  return current?.backlog;
}

class Guard {
  readonly verdict: Verdict;
  backlog?: Promise<void>;
  readonly #listeners = arm(LIFETIME_MS);
  readonly #address = location.href;
  readonly #name: string;
  readonly #box: DOMRect;
  readonly #pageHasDeferred: () => boolean;
  #finished?: Promise<void>;
  #submit?: Event;
  #down = false;
  #releases = 0;
  #swallowing = false;
  #clickOwed = false;
  #wasThereAtRelease = false;

  constructor(
    readonly spec: GuardSpec,
    readonly element: Element,
    readonly surface: Surface,
    readonly isUnchanged: () => boolean,
  ) {
    this.verdict = { id: spec.id, outcome: "none", final: false, released: false };
    this.#name = nameOf(element);
    this.#box = surface.element.getBoundingClientRect();
    this.#pageHasDeferred = watchDeferredWork();
    if (spec.presses === 0) {
      this.#on(["mousemove"], (event) => this.#judgeMove(event));
      return;
    }
    this.#on(DOWN, (event) => this.#judgePress(event));
    this.#on(UP, (event) => this.#judgeRelease(event));
    this.#on(RESULTS, (event) => this.#noteClick(event));
    this.#on(["submit"], (event) => {
      this.#submit = event;
    });
    const noteDownload = (event: NavigateEvent) =>
      event.downloadRequest !== null && signal("download", {});
    navigation.addEventListener("navigate", noteDownload, { signal: this.#listeners.signal });
  }

  stop(): void {
    this.#listeners.abort();
  }

  shift(): Point | undefined {
    if (this.verdict.outcome !== "hit" || !isVisible(this.surface.element)) return undefined;
    const now = this.surface.element.getBoundingClientRect();
    return { x: now.x - this.#box.x, y: now.y - this.#box.y };
  }

  async report(): Promise<Verdict> {
    const { verdict } = this;
    if (!verdict.released) await nextTask();
    if (!verdict.released) {
      // A dialog or a native menu took the release, if the input came at all.
      if (verdict.outcome === "hit" && this.#releases > 0) verdict.outcome = "slipped";
    } else if (this.#leavesWork()) await this.#finished;
    // After real input Chrome holds every timer back until the next frame, so none is awaited here.
    return verdict.final ? verdict : this.#conclude();
  }

  /** Chrome itself puts off a form's request and a link's script. */
  #leavesWork(): boolean {
    return (
      this.#submit?.defaultPrevented === false ||
      closest(this.element, (each) => each.matches("a[href]")) !== undefined ||
      this.#pageHasDeferred()
    );
  }

  #on(types: string[], judge: (event: MouseEvent) => void): void {
    const listener = (event: Event) => {
      if (!event.isTrusted) return;
      judge(event as MouseEvent);
      if (!this.#swallowing) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types)
      addEventListener(type, listener, { capture: true, signal: this.#listeners.signal });
  }

  #decide(outcome: Verdict["outcome"], hit?: Element | null): void {
    Object.assign(this.verdict, { outcome, obstacle: hit ? phrase(hit) : undefined });
    this.#swallowing = outcome !== "hit" && this.spec.presses > 0;
    if (this.#swallowing) signal("guard", this.verdict);
  }

  #judgeMove(event: MouseEvent): void {
    const hit = hitOf(event);
    if (hit && this.surface.accepts(hit)) this.#decide("hit");
    else this.#decide("blocked", hit);
    this.#finished = this.#finish();
  }

  #judgePress(event: MouseEvent): void {
    if (this.#down || this.#swallowing) return;
    this.#down = true;
    const isFirst = this.#releases === 0;
    const hit = hitOf(event);
    if (!hit || !this.surface.accepts(hit) || (isFirst && !this.#isAsAimedAt(hit))) {
      this.#decide(isFirst ? "blocked" : "slipped", hit);
      return;
    }
    noteAction();
    this.#decide("hit");
    this.#clickOwed = event.button === 0 && !this.spec.held && isFirst;
    if (this.spec.held) this.#finished = this.#finish();
  }

  #isAsAimedAt(hit: Element): boolean {
    const { element } = this;
    return (
      this.isUnchanged() &&
      !isRenamed(element, this.#name) &&
      !isDisabled(element) &&
      !isDisabled(hit)
    );
  }

  #judgeRelease(event: MouseEvent): void {
    if (event.type === "mouseup" && !this.#down) return;
    this.#down = false;
    const { surface } = this;
    const hit = elementAt({ x: event.clientX, y: event.clientY });
    if (!this.#swallowing && this.verdict.outcome === "hit" && !(hit && surface.accepts(hit))) {
      if (hasSlipped(surface.element, this.#name, hit, event)) this.#decide("slipped", hit);
      // The press opened something, and the release must not choose from it.
      else
        this.#swallowing =
          hit !== null && !contains(surface.element, hit) && closest(hit, isWidget) !== undefined;
    }
    this.#wasThereAtRelease = hit !== null && surface.accepts(hit);
    if (++this.#releases === this.spec.presses) this.#finished = this.#finish();
  }

  #noteClick(event: MouseEvent): void {
    const hit = hitOf(event);
    if (hit && (contains(this.surface.element, hit) || this.surface.accepts(hit)))
      this.#clickOwed = false;
  }

  /** Ends after the task, so that the host has first heard of any navigation that the click asked for. */
  async #finish(): Promise<void> {
    const { verdict, element } = this;
    signal("guard", Object.assign(verdict, { released: true }));
    // Twice, since the click's own tasks are queued after the first.
    this.backlog = nextTask().then(nextTask);
    await this.backlog;
    const checked = checkedOf(element);
    if (!verdict.final && checked !== undefined && this.spec.presses > 0 && this.#pageHasDeferred())
      await watchForUndo(() => checkedOf(element) === checked);
    if (!verdict.final) signal("guard", this.#conclude());
  }

  #conclude(): Verdict {
    const { verdict, element } = this;
    this.stop();
    // An option that is chosen on the release has gone before its click.
    const actedOnRelease = this.#wasThereAtRelease && !isVisible(element);
    if (
      this.#clickOwed &&
      !actedOnRelease &&
      verdict.outcome === "hit" &&
      location.href === this.#address &&
      !actsOnPress(element)
    )
      verdict.outcome = needsClick(element) ? "slipped" : "pressed";
    return Object.assign(verdict, { final: true, checked: checkedOf(element) });
  }
}
