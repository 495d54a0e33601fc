// The controls in what the budget left out.
import { nameOf, roleOf } from "../core/aria";
import { lookOf } from "../core/look";
import { refOf } from "../core/refs";
import { isSeen } from "../core/sight";
import { clip } from "../core/text";
import type { Branch } from "./branch";
import type { Part } from "./part";

const CONTROLS =
  'a[href], button, input:not([type="hidden" i]), select, textarea, summary, [contenteditable], [onclick], [role="button"], [role="link"], [role="checkbox"], [role="tab"], [role="option"], [role="menuitem"]';
const LISTED = 10;
const MAX_TRIED = 100;

/** As the host's `Outline.Omitted`. */
export interface Omitted {
  controls: number;
  nearest: Part[];
}

/** The count is by markup alone, since judging each control is the work that the budget saves. */
export function omittedControls(branches: Branch[]): Omitted {
  let controls = 0;
  const first: Element[] = [];
  for (const { element, nodes } of branches.toSorted((a, b) => a.distance - b.distance)) {
    for (const root of nodes ?? [element]) {
      if (!(root instanceof Element)) continue;
      const inside = root.firstElementChild ? root.querySelectorAll(CONTROLS) : [];
      const own = root.matches(CONTROLS) ? [root] : [];
      controls += inside.length + own.length;
      if (first.length < MAX_TRIED) first.push(...own, ...Iterator.from(inside).take(MAX_TRIED));
    }
  }
  return {
    controls,
    nearest: first.values().take(MAX_TRIED).filter(isSeen).take(LISTED).map(listed).toArray(),
  };
}

function listed(element: Element): Part {
  const { top, bottom } = lookOf(element).box;
  const pages = (pixels: number) => `~${(pixels / innerHeight).toFixed(1)} pages`;
  const where =
    top >= innerHeight
      ? [`${pages(top - innerHeight)} below`]
      : bottom <= 0
        ? [`${pages(-bottom)} above`]
        : undefined;
  return {
    ref: refOf(element),
    role: roleOf(element) || "clickable",
    name: clip(nameOf(element), 40),
    states: where,
  };
}
