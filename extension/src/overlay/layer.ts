// Draws outlines and numbers above the page, in the top layer of a closed shadow root.
import { phrase } from "../page/core/describe";
import { h } from "../ui/dom";
import type { Mark } from "./protocol";

const STYLE = `
  :host { all: initial !important; display: contents !important; }
  [popover] { all: initial; position: fixed; inset: 0; overflow: hidden; pointer-events: none; }
  .box { position: absolute; box-sizing: border-box; border-radius: 3px; outline: 2px solid #ea580c;
    box-shadow: 0 0 0 3px #fff9; font: 600 12px/20px system-ui, sans-serif; color: #fff; }
  .hover { background: #ea580c1f; }
  .note:not(.editing) { outline-style: dashed; box-shadow: none; }
  .faded:not(.editing) { opacity: 0.5; }
  span { position: absolute; padding: 0 6px; background: #c2410c; white-space: nowrap; }
  .hover span { top: -25px; left: -2px; border-radius: 4px; }
  .hover.high span { top: min(100% + 5px, 40px); }
  .note span { top: -12px; left: -12px; min-width: 8px; border: 2px solid #fff; border-radius: 12px;
    text-align: center; box-shadow: 0 1px 3px #0006; pointer-events: auto; cursor: pointer; }
  .note.high span { top: 0; }
  .note.leftmost span { left: 0; }`;

export class Layer {
  private readonly host = h("div", {});
  private readonly root = this.host.attachShadow({ mode: "closed" });
  private readonly surface = h("div", { popover: "manual" });
  private readonly boxes = new Map<string, HTMLElement>();
  private label: [Element, string] | undefined;

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.root.adoptedStyleSheets = [sheet];
    this.root.append(this.surface);
  }

  draw(hovered: Element | undefined, marks: [Mark, Element][]): void {
    if (!this.host.isConnected) {
      document.documentElement.append(this.host);
      this.surface.showPopover();
    }
    const stale = new Set(this.boxes.keys());
    for (const [mark, element] of marks) {
      const classes = `note${mark.editing ? " editing" : ""}${mark.faded ? " faded" : ""}`;
      this.place(mark.id, element, classes, String(mark.number));
      stale.delete(mark.id);
    }
    if (hovered) {
      if (this.label?.[0] !== hovered) this.relabel(hovered);
      this.place("", hovered, "hover", this.label?.[1] ?? "");
      stale.delete("");
    }
    for (const id of stale) {
      this.boxes.get(id)?.remove();
      this.boxes.delete(id);
    }
  }

  holds(element: Element): boolean {
    return element === this.host || this.root.contains(element);
  }

  badgeAt(x: number, y: number): string | undefined {
    const hit = this.root.elementFromPoint(x, y);
    return this.boxes.entries().find(([, box]) => box.contains(hit))?.[0];
  }

  capture(pointerId: number): void {
    if (this.host.isConnected) this.surface.setPointerCapture(pointerId);
  }

  remove(): void {
    this.host.remove();
  }

  private relabel(hovered: Element): void {
    this.label = [hovered, phrase(hovered)];
    // Shown anew, to get above a dialog that the page has opened since.
    this.surface.hidePopover();
    this.surface.showPopover();
  }

  private place(id: string, element: Element, classes: string, text: string): void {
    const box = this.boxes.get(id) ?? this.surface.appendChild(h("div", {}, h("span", {})));
    this.boxes.set(id, box);
    const { x, y, width, height } = element.getBoundingClientRect();
    box.hidden = width === 0 && height === 0;
    box.className = `box ${classes}${y < 26 ? " high" : ""}${x < 12 ? " leftmost" : ""}`;
    box.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    const caption = box.firstElementChild as Element;
    if (caption.textContent !== text) caption.textContent = text;
  }
}
