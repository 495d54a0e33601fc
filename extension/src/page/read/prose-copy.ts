// Copies what a person reads into plain, shallow HTML for turndown: shadow trees are flattened, and
// unseen text, controls and the site's furniture are left behind.
import { frameIdOf } from "../core/handed";
import { lookOf } from "../core/look";
import { keepsSpacing, OPAQUE, seenText } from "../core/seen-text";
import { type Sight, showsBox, showsText, sightWithin } from "../core/sight";
import { childrenOf, parentOf } from "../core/tree";
import { sharedSight } from "./cell-text";
import { headerCount, layOut, numberIn, rowsOf, TABLE } from "./grid";

/** Stands on both sides of a frame's id, where the host puts that frame's text. */
const FRAME_MARK = "\0";
const CONTROL = "input, select, textarea, svg, button:not(:is(h1, h2, h3, h4, h5, h6, th) *)";
const FURNITURE =
  'nav, aside, [role="navigation"], [role="banner"], [role="contentinfo"], [role="complementary"], :is(header, footer):not(:is(article, section, main, dialog) *)';
const LEFT_OUT = `${CONTROL}, ${FURNITURE}`;
const BLOCKS = "p, div, table, ul, ol, pre, h1, h2, h3, h4, h5, h6";
const EMPHASIS = new Set(["strong", "b", "em", "i", "del", "s", "code"]);
const CONTAINERS = new Set(["ul", "ol", "blockquote"]);

/** A document without a window: its images do not load, and no custom element wakes in it. */
let inert: Document;

export function proseCopy(roots: Element[]): HTMLElement {
  inert ??= document.implementation.createHTMLDocument();
  const copy = inert.createElement("div");
  for (const root of roots) copyElement(sharedSight(root), copy, false);
  return copy;
}

/** `oneLine` is set inside links, headings and cells, where Markdown allows no blocks. */
function copyElement(sight: Sight, into: Element, oneLine: boolean): void {
  const { element } = sight.look;
  const tag = element.localName;
  if (sight.gone) return;
  separate(sight, into, oneLine);
  if (tag === "iframe" || tag === "frame") {
    const id = frameIdOf(element);
    if (id && showsBox(sight)) into.append(`${FRAME_MARK}${id}${FRAME_MARK}`);
  } else if (element instanceof HTMLImageElement) {
    if (showsBox(sight)) copyImage(element, into);
  } else if (tag === "br" || tag === "hr") into.append(oneLine ? " " : inert.createElement(tag));
  else if (tag === "pre" && !oneLine) copyCode(sight, into);
  else if (!OPAQUE.has(tag) && (oneLine || !copyTable(element, into)))
    copyWrapped(sight, into, oneLine);
  separate(sight, into, oneLine);
}

/** Pages often say a thing twice, once for the eye and once for screen readers. One must stay. */
function isLeftOut(element: Element): boolean {
  if (element.matches(LEFT_OUT)) return true;
  if (element.ariaHidden !== "true") return false;
  return ![element.previousElementSibling, element.nextElementSibling].some(
    (twin) =>
      twin?.textContent &&
      lookOf(twin).position === "absolute" &&
      lookOf(twin).rendered &&
      !showsBox(sharedSight(twin)),
  );
}

/** An empty `div` ends a paragraph without nesting, since turndown's work grows with depth. */
function separate({ look }: Sight, into: Element, oneLine: boolean): void {
  const { element, display } = look;
  if (/^(inline|contents|ruby|math)/.test(display)) return;
  const last = into.lastChild;
  if (oneLine || staysInLine(element, display)) into.append(" ");
  else if (last && last.nodeName !== "DIV" && !element.matches("li, li > ul, li > ol"))
    into.append(inert.createElement("div"));
}

function staysInLine(element: Element, display: string): boolean {
  if (display === "table-cell") return !element.querySelector(BLOCKS);
  const parent = element.matches("span, a, time, label, b, strong") && parentOf(element);
  return (
    !!parent &&
    lookOf(parent).display.endsWith("flex") &&
    lookOf(parent).style.flexDirection === "row"
  );
}

function copyWrapped(sight: Sight, into: Element, oneLine: boolean): void {
  const { element } = sight.look;
  const tag = element.localName;
  const level = element.role === "heading" ? numberIn(element, "aria-level") || 2 : 0;
  const heading = level > 0 ? `h${Math.min(level, 6)}` : /^h[1-6]$/.test(tag) ? tag : "";
  const href = element instanceof HTMLAnchorElement ? element.href : "";
  if (/^(https?|mailto|tel):/.test(href)) copyChildren(sight, add(into, "a", { href }), true);
  else if (heading && !oneLine) copyChildren(sight, add(into, heading), true);
  else if (EMPHASIS.has(tag) && !element.querySelector(BLOCKS))
    copyChildren(sight, add(into, tag), oneLine || tag === "code");
  else if (CONTAINERS.has(tag) && !oneLine) {
    const start = String(element instanceof HTMLOListElement ? element.start : 1);
    copyChildren(sight, add(into, tag, { start }), false);
  } else copyChildren(sight, tag === "li" && !oneLine ? addItem(into) : into, oneLine);
}

function copyChildren(sight: Sight, into: Element, oneLine: boolean): void {
  for (const node of childrenOf(sight.look.element)) {
    if (node instanceof Element) {
      if (!isLeftOut(node)) copyElement(sightWithin(sight, node), into, oneLine);
    } else if (node instanceof Text) {
      const text = node.data.replaceAll(FRAME_MARK, "");
      if (/\S/.test(text) && !showsText(sight, node)) continue;
      const lines = !oneLine && keepsSpacing(sight, text) ? text.split("\n") : [text];
      for (const [i, line] of lines.entries()) {
        if (i > 0) add(into, "br");
        into.append(line);
      }
    }
  }
}

/** Numbered here, because turndown would count the earlier items again for each one. */
function addItem(list: Element): Element {
  const number = numberIn(list, "start");
  list.setAttribute("start", String(number + 1));
  return add(list, "li", { title: list.localName === "ol" ? `${number}. ` : "- " });
}

function copyImage(image: HTMLImageElement, into: Element): void {
  const src = image.currentSrc || image.src;
  const alt = image.alt.replaceAll(FRAME_MARK, "");
  if (!/^https?:/.test(src)) into.append(alt);
  else if (alt || Math.min(image.width, image.height) > 32) add(into, "img", { src, alt });
}

function copyCode(sight: Sight, into: Element): void {
  const pre = sight.look.element;
  const language =
    /language-[\w+#-]+/.exec((pre.querySelector("code") ?? pre).className)?.[0] ?? "";
  const code = seenText(sight, { limit: Number.POSITIVE_INFINITY }).replaceAll(FRAME_MARK, "");
  add(add(into, "pre"), "code", { class: language }).append(code);
}

/** False for anything but a table of data. One that lays out a page or a mail is read as prose. */
function copyTable(element: Element, into: Element): boolean {
  if (!element.matches(TABLE) || element.querySelector("table, iframe, pre, h1, h2, h3"))
    return false;
  const { rows } = rowsOf(element);
  const grid = layOut(rows);
  const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  if (width < 2 || rows.length < 2) return false;
  const caption = element.querySelector(":scope > caption");
  if (caption) copyElement(sharedSight(caption), into, false);
  const table = add(into, "table");
  if (headerCount(rows) === 0) grid.unshift([]);
  for (const line of grid) {
    const row = add(table, "tr");
    for (let x = 0; x < width; x++) {
      const slot = line[x];
      const cell = add(row, "td");
      if (slot && !slot.covered) copyChildren(sharedSight(slot.cell), cell, true);
    }
  }
  return true;
}

function add(parent: Element, tag: string, attributes: Record<string, string> = {}): Element {
  const child = parent.appendChild(inert.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return child;
}
