// What an element's own style and box say, read once for all who ask while the page stands still.

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Box extends Area {
  width: number;
  height: number;
}

const FAINTEST = 0.05;
const WITH_VISIBILITY = { visibilityProperty: true };
const LONGEST_ENTRANCE_MS = 5000;

let looks: Map<Element, Look> | undefined;
let moving: Set<Element | null> | undefined;

/** Shares looks for the synchronous part of `work`. */
export function withLooks<T>(work: () => T): T {
  if (looks) return work();
  looks = new Map();
  try {
    return work();
  } finally {
    looks = moving = undefined;
  }
}

export function lookOf(element: Element): Look {
  let look = looks?.get(element);
  if (!look) {
    look = new Look(element);
    looks?.set(element, look);
  }
  return look;
}

/** Each read of a computed style is a call into the browser, so each is made at most once. */
export class Look {
  readonly style: CSSStyleDeclaration;
  #box?: Box;
  #display?: string;
  #position?: string;
  #overflow?: string;
  #cursor?: string;
  #rendered?: boolean;
  #plainlyVisible?: boolean;
  #invisible?: boolean;
  #veiled?: boolean;
  /** The colour behind its text, once `ink.ts` has needed it. */
  paper?: string;
  /** Once `nameOf` has been asked. */
  name?: string;
  /** Whether its own text can be read, once `ink.ts` has been asked. */
  legible?: boolean;
  /** Whether it has a pointer listener, once `listened.ts` has been asked. */
  listens?: boolean;

  constructor(readonly element: Element) {
    this.style = getComputedStyle(element);
  }

  /** A plain copy, since each property of a `DOMRect` is a call into the browser too. */
  get box(): Box {
    if (!this.#box) {
      const { left, top, width, height } = this.element.getBoundingClientRect();
      this.#box = { left, top, right: left + width, bottom: top + height, width, height };
    }
    return this.#box;
  }

  get display(): string {
    this.#display ??= this.style.display;
    return this.#display;
  }

  get position(): string {
    this.#position ??= this.style.position;
    return this.#position;
  }

  get cursor(): string {
    this.#cursor ??= this.style.cursor;
    return this.#cursor;
  }

  /** "visible" also where the property has no effect. */
  get overflow(): string {
    this.#overflow ??= /^(inline|contents|table-row.*)$/.test(this.display)
      ? "visible"
      : this.style.overflow;
    return this.#overflow;
  }

  /** It has a box, or its children have theirs in its place. */
  get rendered(): boolean {
    this.#rendered ??=
      this.#isPlainlyVisible() || this.element.checkVisibility() || this.display === "contents";
    return this.#rendered;
  }

  /** Unlike the other ways to hide, a descendant can undo this one. */
  get invisible(): boolean {
    this.#invisible ??= !this.#isPlainlyVisible() && this.style.visibility !== "visible";
    return this.#invisible;
  }

  /** One call answers two questions for nearly every element. */
  #isPlainlyVisible(): boolean {
    this.#plainlyVisible ??= this.element.checkVisibility(WITH_VISIBILITY);
    return this.#plainlyVisible;
  }

  /** Transparent or clipped to nothing, with all that it holds. */
  get veiled(): boolean {
    this.#veiled ??= (this.transparent || isClippedAway(this)) && !this.entering;
    return this.#veiled;
  }

  get transparent(): boolean {
    const { opacity, filter } = this.style;
    return (
      Number(opacity) < FAINTEST ||
      (filter !== "none" && Number(/opacity\((.*?)\)/.exec(filter)?.[1] ?? 1) < FAINTEST)
    );
  }

  /** A dialog that fades or slides in is hidden in its first frame, yet about to be seen. */
  get entering(): boolean {
    const targets = moving ?? new Set(briefAnimations(document).map(targetOf));
    if (looks) moving = targets;
    return this.element.getRootNode() === document
      ? targets.has(this.element)
      : briefAnimations(this.element).length > 0;
  }
}

function briefAnimations(source: Document | Element): Animation[] {
  return source
    .getAnimations()
    .filter(
      ({ playState, effect }) =>
        playState === "running" &&
        Number(effect?.getComputedTiming().endTime) <= LONGEST_ENTRANCE_MS,
    );
}

function targetOf({ effect }: Animation): Element | null {
  return effect instanceof KeyframeEffect && !effect.pseudoElement ? effect.target : null;
}

function isClippedAway(look: Look): boolean {
  const { clipPath } = look.style;
  if (clipPath !== "none" && isEmptyShape(clipPath, look.box)) return true;
  if (look.position !== "absolute" && look.position !== "fixed") return false;
  const [top = 0, right = 9, bottom = 9, left = 0] = (look.style.clip.match(/-?[\d.]+|auto/g) ?? [])
    .map(Number)
    .map((edge) => (Number.isNaN(edge) ? undefined : edge));
  return right - left <= 1 || bottom - top <= 1;
}

function isEmptyShape(shape: string, { width, height }: Box): boolean {
  const [, kind, list = ""] = /^(\w+)\(([^()]*?)( round .*| at .*)?\)/.exec(shape) ?? [];
  const words = list.split(/[ ,]+/);
  const pixels = (word: string, whole: number) =>
    Number.parseFloat(word) * (word.endsWith("%") ? whole / 100 : 1);
  if (kind === "circle" || kind === "ellipse") return words.some((word) => pixels(word, width) < 1);
  if (kind === "polygon") {
    const flat = (axis: number) =>
      new Set(words.filter((_, i) => i % 2 === axis).map(Number.parseFloat)).size === 1;
    return flat(0) || flat(1);
  }
  const [top = "", right = top, bottom = top, left = right] = words;
  return (
    kind === "inset" &&
    (pixels(top, height) + pixels(bottom, height) >= height ||
      pixels(left, width) + pixels(right, width) >= width)
  );
}

export function intersection(a: Area, b: Area): Area {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** By more than the pixel or two that text for screen readers is given. */
export function overlaps(a: Area, b: Area): boolean {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2
  );
}

export function encloses(outer: Area, inner: Area): boolean {
  return (
    inner.left >= outer.left - 1 &&
    inner.top >= outer.top - 1 &&
    inner.right <= outer.right + 1 &&
    inner.bottom <= outer.bottom + 1
  );
}

export function viewport(): Area {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}
