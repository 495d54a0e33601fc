// The tree as it is rendered: through open and closed shadow roots, and slots.

const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(
    " ",
  ),
);

/** Absent in the plain isolated world that stands in where no content script may run. */
const openOrClosed = globalThis.chrome?.dom?.openOrClosedShadowRoot;

let shadowRoots: Map<Element, ShadowRoot | null> | undefined;
let slots: Map<ShadowRoot, Map<Node, Element>> | undefined;

/** Remembers shadow roots and slots for the synchronous part of `work`; asking Chrome is slow. */
export function withShadowRoots<T>(work: () => T): T {
  if (shadowRoots) return work();
  [shadowRoots, slots] = [new Map(), new Map()];
  try {
    return work();
  } finally {
    shadowRoots = slots = undefined;
  }
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  const tag = element.localName;
  if (!SHADOW_HOSTS.has(tag) && !tag.includes("-")) return null;
  let root = shadowRoots?.get(element);
  if (root === undefined) {
    root =
      element.shadowRoot ??
      (element instanceof HTMLElement ? (openOrClosed?.(element) ?? null) : null);
    shadowRoots?.set(element, root);
  }
  return root;
}

export function childrenOf(element: Element): Node[] {
  if (element.localName === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  // Several times faster than iterating `childNodes`.
  const nodes: Node[] = [];
  for (let node = (shadowRootOf(element) ?? element).firstChild; node; node = node.nextSibling)
    nodes.push(node);
  return nodes;
}

export function parentOf(node: Element | Text): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const root = shadowRootOf(parent);
  if (root?.mode !== "closed") return node.assignedSlot ?? parent;
  // `assignedSlot` keeps a closed root's secret even from us.
  let assigned = slots?.get(root);
  if (!assigned) {
    assigned = new Map(
      [...root.querySelectorAll("slot")].flatMap((slot) =>
        slot.assignedNodes().map((each) => [each, slot] as const),
      ),
    );
    slots?.set(root, assigned);
  }
  return assigned.get(node) ?? parent;
}

/** The element itself, then each ancestor. */
export function* lineOf(element: Element): Generator<Element> {
  for (let each: Element | null = element; each; each = parentOf(each)) yield each;
}

export function closest(element: Element, test: (each: Element) => boolean): Element | undefined {
  let each: Element | null = element;
  while (each && !test(each)) each = parentOf(each);
  return each ?? undefined;
}

export function contains(ancestor: Element, element: Element): boolean {
  return ancestor.contains(element) || lineOf(element).some((each) => each === ancestor);
}

/** Every element below a root, in document order, each shadow tree just after its host. */
export function allElements(
  root: ParentNode = document,
  most = Infinity,
  found: Element[] = [],
): Element[] {
  const own = root instanceof Element && shadowRootOf(root);
  if (own) allElements(own, most, found);
  const elements = root.querySelectorAll("*");
  // An indexed loop: iterating a NodeList is several times slower.
  for (let i = 0; i < elements.length && found.length < most; i++) {
    const element = elements[i] as Element;
    found.push(element);
    const shadow = shadowRootOf(element);
    if (shadow) allElements(shadow, most, found);
  }
  return found;
}

export function hasShadowTrees(root: ParentNode): boolean {
  if (root instanceof Element && shadowRootOf(root)) return true;
  const elements = root.querySelectorAll("*");
  for (let i = 0; i < elements.length; i++) if (shadowRootOf(elements[i] as Element)) return true;
  return false;
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused) {
    const inner: Element | null | undefined = shadowRootOf(focused)?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused;
}

export interface Point {
  x: number;
  y: number;
}

/** What a press at this point would hit. `from` is an element already known to be on the way. */
export function elementAt(point: Point, from?: Element): Element | null {
  let hit = from ?? document.elementFromPoint(point.x, point.y);
  while (hit) {
    const inner: Element | null | undefined = shadowRootOf(hit)?.elementFromPoint(point.x, point.y);
    if (!inner || inner === hit) return slotOfTextAt(hit, point) ?? hit;
    hit = inner;
  }
  return hit;
}

/** Slotted text hit-tests as its host, although events pass through the slot's ancestors. */
function slotOfTextAt(host: Element, { x, y }: Point): Element | null {
  if (!shadowRootOf(host)) return null;
  for (const node of host.childNodes) {
    if (!(node instanceof Text)) continue;
    const range = new Range();
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) return parentOf(node);
    }
  }
  return null;
}
