// Takes the owner's presses away from the page. Only trusted events count, which no script can make.
import { isControl } from "../page/core/aria";
import { elementAt, focusedElement, lineOf, parentOf } from "../page/core/tree";
import type { Layer } from "./layer";
import type { View } from "./protocol";

const SWALLOWED = "mousedown mouseup click dblclick auxclick touchstart touchend dragstart".split(
  " ",
);
/** How far above an icon or a word its button may be. */
const CONTROL_REACH = 4;

interface Actions {
  choose(element: Element): void;
  reopen(id: string): void;
  escape(): void;
}

export class Pointer {
  mode: View["mode"] = "browse";
  private target: Element | undefined;
  /** The element under the pointer, from which the owner may have widened the choice. */
  private under: Element | null = null;
  private onRelease: (() => void) | undefined;

  constructor(
    private readonly layer: Layer,
    private readonly signal: AbortSignal,
    private readonly actions: Actions,
  ) {
    for (const type of SWALLOWED) this.on(type as "click", swallow);
    this.on("pointermove", (event) => this.onRelease ?? this.aim(event));
    this.on("pointerdown", (event) => this.press(event));
    this.on("pointerup", (event) => this.release(event));
    this.on("pointercancel", () => this.rest());
    this.on("pointerout", (event) => {
      const inFrame = event.relatedTarget instanceof HTMLIFrameElement;
      if (!this.onRelease && (inFrame || !event.relatedTarget)) this.rest();
    });
    this.on("keydown", (event) => this.key(event));
    this.on("keyup", (event) => {
      if (event.key === "Tab") this.target = focusedElement() ?? undefined;
    });
  }

  get hovered(): Element | undefined {
    return this.mode === "browse" ? undefined : this.target;
  }

  private on<K extends keyof WindowEventMap>(
    type: K,
    listener: (event: WindowEventMap[K]) => void,
  ): void {
    const guarded = (event: WindowEventMap[K]) => {
      if (event.isTrusted && this.mode !== "browse") listener(event);
    };
    addEventListener(type, guarded, { capture: true, passive: false, signal: this.signal });
  }

  private aim(event: PointerEvent): void {
    const hit = elementAt({ x: event.clientX, y: event.clientY });
    if (hit === this.under) return;
    this.under = hit;
    this.target =
      hit && !this.layer.holds(hit)
        ? (lineOf(hit).take(CONTROL_REACH).find(isControl) ?? hit)
        : undefined;
  }

  private press(event: PointerEvent): void {
    swallow(event);
    if (event.button !== 0) return;
    this.aim(event);
    const badge = this.layer.badgeAt(event.clientX, event.clientY);
    const element = this.target;
    this.onRelease = () =>
      badge ? this.actions.reopen(badge) : element && this.actions.choose(element);
    // The rest of the click then goes to the layer, and the element loses its hover style.
    this.layer.capture(event.pointerId);
  }

  private release(event: PointerEvent): void {
    swallow(event);
    const act = this.onRelease;
    this.rest();
    act?.();
  }

  private rest(): void {
    this.onRelease = undefined;
    this.target = undefined;
    this.under = null;
  }

  private key(event: KeyboardEvent): void {
    const target = this.target;
    if (event.key === "Escape") this.actions.escape();
    else if (event.key === "Enter" && target) this.actions.choose(target);
    else if (event.key === "ArrowUp" && target) this.target = parentOf(target) ?? target;
    else if (event.key !== "Enter" && event.key !== " ") return;
    swallow(event);
  }
}

function swallow(event: Event): void {
  event.stopImmediatePropagation();
  // A touch must still scroll.
  if (event.type !== "touchstart") event.preventDefault();
}
