// One frame's share of `state`.

import { received } from "../core/handed";
import { listening } from "../core/listened";
import { type Area, viewport, withLooks } from "../core/look";
import { onTarget } from "../locate/resolve";
import type { HoverScan } from "./hover";
import { Layout, type Line } from "./layout";
import { findModal } from "./modal";
import { type Omitted, omittedControls } from "./omitted";
import { Walk, type WalkOptions } from "./walk";

/** As the host's `Outline.Request`. */
interface Request extends Omit<WalkOptions, "view"> {
  view?: Area;
  boxes: boolean;
}

/** As the host's `Outline`. */
interface Outline {
  page: ReturnType<typeof pageFacts>;
  lines: Line[];
  spent: number;
  omitted?: Omitted;
  hoverScan: HoverScan;
}

export function outline(request: Request): Outline {
  return withLooks(() => {
    const root = document.documentElement;
    const modal = root && findModal();
    return outlineOf(modal ? [modal, root] : root ? [root] : [], request);
  });
}

export const outlineWithin = onTarget((element, request: Request) =>
  withLooks(() => outlineOf([element], request)),
);

export function noteListeners(): void {
  for (const element of received("listening")) if (element) listening.add(element);
}

export function pageFacts() {
  const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = document.scrollingElement ?? {};
  return {
    url: location.href,
    title: document.title,
    width: innerWidth,
    height: innerHeight,
    above: scrollTop,
    below: Math.max(0, scrollHeight - clientHeight - scrollTop),
  };
}

function outlineOf(roots: Element[], request: Request): Outline {
  const walk = new Walk({ ...request, view: request.view ?? viewport() });
  const layout = new Layout(walk, request.boxes);
  const [first, behind] = walk.run(roots);
  if (first && behind) {
    const declared = first.shape === "group" && first.part;
    if (declared) declared.states = ["modal", ...(declared.states ?? [])];
    else layout.lines.push({ depth: 0, parts: [{ role: "overlay" }] });
    layout.add(first, declared ? 0 : 1);
    const head = layout.lines.push({
      depth: 0,
      parts: [{ role: "behind it, out of reach until it closes:" }],
    });
    layout.add(behind, 1);
    if (layout.lines.length === head) layout.lines.pop();
    for (const line of layout.lines.slice(head))
      for (const part of line.parts) part.box = undefined;
  } else if (first) layout.add(first, 0);
  return {
    page: pageFacts(),
    lines: layout.lines,
    spent: Math.round(walk.spent),
    omitted: layout.omitted.length > 0 ? omittedControls(layout.omitted) : undefined,
    hoverScan: walk.hover.scan,
  };
}
