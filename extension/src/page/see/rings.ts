// The order in which the budget is spent, and what things cost.
import { type Area, lookOf } from "../core/look";
import { elementAt, focusedElement, lineOf } from "../core/tree";
import type { Branch } from "./branch";
import type { Part } from "./part";

/** Beyond this many screens, a fixed bar could hide in a part that the budget never reaches. */
const SCREENS_BEFORE_PINNING = 4;
const SAMPLES = [0.03, 0.5, 0.97];

/** Branches by distance from the viewport, in rings; within one ring, in document order. */
export class Rings {
  #now: Branch[] = [];
  #later: Branch[][] = [];
  #ring = 0;
  #pinned?: Set<Node>;

  start(root: Branch): void {
    this.#now = [root];
    this.#later = [];
    this.#ring = 0;
  }

  add(branches: Branch[], parent: Branch): void {
    const near: Branch[] = [];
    for (const branch of branches) {
      branch.distance = branch.glued ? parent.distance : this.#distanceOf(branch, parent);
      const ring = Math.ceil(Math.sqrt(Math.min(branch.distance, 1e8)));
      if (ring <= this.#ring) near.push(branch);
      else {
        const waiting = this.#later[ring] ?? [];
        this.#later[ring] = waiting;
        waiting.push(branch);
      }
    }
    this.#now.push(...near.reverse());
  }

  next(): Branch | undefined {
    while (this.#now.length === 0 && this.#ring < this.#later.length) {
      this.#now = this.#later[++this.#ring]?.reverse() ?? [];
    }
    return this.#now.pop();
  }

  #distanceOf({ element, nodes, view, offset }: Branch, parent: Branch): number {
    const box = nodes ? spanOf(nodes) : lookOf(element).box;
    // What has no box of its own may hold something that is placed anywhere.
    if (!box || box.bottom === box.top) return parent.distance;
    const distance =
      offset +
      Math.max(0, gap(box.top - view.bottom, view.top - box.bottom)) +
      gap(box.left - view.right, view.left - box.right);
    if (distance < SCREENS_BEFORE_PINNING * innerHeight) return distance;
    this.#pinned ??= inView();
    const pinned = this.#pinned;
    return (nodes ?? [element]).some((node) => pinned.has(node)) ? 0 : distance;
  }
}

function gap(after: number, before: number): number {
  return Math.max(0, after, before);
}

/** Judged by the ends of the run. */
function spanOf(nodes: Node[]): Area | undefined {
  const hasBox = (node: Node): node is Element =>
    node instanceof Element && lookOf(node).box.height > 0;
  const [first, last] = [nodes.find(hasBox), nodes.findLast(hasBox)];
  if (!first || !last) return undefined;
  const [a, b] = [lookOf(first).box, lookOf(last).box];
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** What is under the viewport's corners, edges and centre or has the focus, with all ancestors. */
function inView(): Set<Node> {
  const hits = SAMPLES.flatMap((x) =>
    SAMPLES.map((y) => elementAt({ x: x * innerWidth, y: y * innerHeight })),
  );
  return new Set([...hits, focusedElement()].flatMap((hit) => (hit ? [...lineOf(hit)] : [])));
}

export function bytesOf(text: string): number {
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** With its ref, quotes and separators. */
export function costOf({ role = "", name = "", states = [], details }: Part): number {
  const more = details ? bytesOf(JSON.stringify(details)) : 0;
  return 13 + role.length + bytesOf(name) + states.join(" ").length + more;
}
