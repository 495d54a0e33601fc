// Copies what a person reads into plain, shallow HTML for turndown: shadow trees are flattened, and
// unseen text, controls and the site's furniture are left behind.
import { frameIdOf } from "../core/handed";
import { parentOf } from "../core/tree";
import { isTextUnseen, isUnseen } from "../see/unseen";
import { headerCount, layOut, numberIn, rowsOf, TABLE } from "./grid";
import { isInline, OPAQUE, seenLines, shownChildren } from "./seen-text";

/** Stands on both sides of a frame's id, where the host puts that frame's text. */
const FRAME_MARK = "\0";
const CONTROL = 'input, select, textarea, svg, button:not(:is(h1, h2, h3, h4, h5, h6, th) *)';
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
  for (const root of roots) copyElement(root, copy, false, true);
  return copy;
}

/** `oneLine` is set inside links, headings and cells, where Markdown allows no blocks. */
function copyElement(element: Element, into: Element, oneLine: boolean, isRoot = false): void {
  const tag = element.localName;
  const style = getComputedStyle(element);
  if (isUnseen(element, style) || (!isRoot && isLeftOut(element))) return;
  const gap = () => separate(element, style, into, oneLine);
  gap();
  if (tag === "iframe" || tag === "frame") {
    const id = frameIdOf(element);
    if (id && !isTextUnseen(element, style)) into.append(`${FRAME_MARK}${id}${FRAME_MARK}`);
  } else if (element instanceof HTMLImageElement) {
    if (!isTextUnseen(element, style)) copyImage(element, into);
  } else if (tag === "br" || tag === "hr") {
    into.append(oneLine ? " " : inert.createElement(tag));
  } else if (tag === "pre" && !oneLine) copyCode(element, into);
  else if (!OPAQUE.has(tag) && !element.matches("textarea, select")) {
    if (oneLine || !copyTable(element, into)) copyWrapped(element, style, into, oneLine);
  }
  gap();
}

/** Pages often say a thing twice, once for the eye and once for screen readers. One must stay. */
function isLeftOut(element: Element): boolean {
  if (element.matches(LEFT_OUT)) return true;
  if (element.ariaHidden !== "true") return false;
  return ![element.previousElementSibling, element.nextElementSibling].some(
    (twin) => twin?.checkVisibility() && isUnseen(twin, getComputedStyle(twin)),
  );
}

/** An empty `div` ends a paragraph without nesting, since turndown's work grows with depth. */
function separate(element: Element, style: CSSStyleDeclaration, into: Element, oneLine: boolean) {
  if (isInline(style) || element.localName === "li") return;
  const last = into.lastChild;
  if (oneLine || staysInLine(element, style)) into.append(" ");
  else if (last && last.nodeName !== "DIV" && !CONTAINERS.has(element.localName))
    into.append(inert.createElement("div"));
}

function staysInLine(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === "table-cell") return !element.querySelector(BLOCKS);
  if (!element.matches("span, a, time, label, b, strong")) return false;
  const parent = parentOf(element);
  const around = parent && getComputedStyle(parent);
  return around?.display.endsWith("flex") === true && around.flexDirection === "row";
}

function copyWrapped(element: Element, style: CSSStyleDeclaration, into: Element, oneLine: boolean) {
  const tag = element.localName;
  const level = element.role === "heading" ? numberIn(element, "aria-level") || 2 : 0;
  const heading = level > 0 ? `h${Math.min(level, 6)}` : /^h[1-6]$/.test(tag) ? tag : "";
  const href = element instanceof HTMLAnchorElement ? element.href : "";
  if (/^(https?|mailto|tel):/.test(href)) {
    copyChildren(element, style, add(into, "a", { href }), true);
  } else if (heading && !oneLine) copyChildren(element, style, add(into, heading), true);
  else if (EMPHASIS.has(tag) && !element.querySelector(BLOCKS)) {
    copyChildren(element, style, add(into, tag), oneLine || tag === "code");
  } else if (CONTAINERS.has(tag) && !oneLine) {
    const start = String(element instanceof HTMLOListElement ? element.start : 1);
    copyChildren(element, style, add(into, tag, { start }), false);
  } else if (tag === "li" && !oneLine) copyChildren(element, style, addItem(into), false);
  else {
    if (tag === "li") into.append(" ");
    copyChildren(element, style, into, oneLine);
  }
}

function copyChildren(element: Element, style: CSSStyleDeclaration, into: Element, oneLine: boolean) {
  const legible = !isTextUnseen(element, style);
  for (const node of shownChildren(element)) {
    if (node instanceof Element) copyElement(node, into, oneLine);
    else if (legible && node instanceof Text) {
      const text = node.data.replaceAll(FRAME_MARK, "");
      const keepsBreaks = !oneLine && text.includes("\n") && style.whiteSpaceCollapse !== "collapse";
      for (const [i, line] of (keepsBreaks ? text.split("\n") : [text]).entries()) {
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

function copyCode(pre: Element, into: Element): void {
  const language = (pre.querySelector("code") ?? pre).getAttribute("class") ?? "";
  add(add(into, "pre"), "code", { class: language }).append(seenLines(pre).replaceAll(FRAME_MARK, ""));
}

/** False for anything but a table of data. One that lays out a page or a mail is read as prose. */
function copyTable(element: Element, into: Element): boolean {
  if (!element.matches(TABLE) || element.querySelector("table, iframe, pre, h1, h2, h3")) return false;
  const { rows } = rowsOf(element);
  const grid = layOut(rows);
  const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  if (width < 2 || rows.length < 2) return false;
  const caption = element.querySelector(":scope > caption");
  if (caption) copyElement(caption, into, false);
  const table = add(into, "table");
  if (headerCount(rows) === 0) grid.unshift([]);
  for (const line of grid) {
    const row = add(table, "tr");
    for (let x = 0; x < width; x++) {
      const slot = line[x];
      const cell = add(row, "td");
      if (slot && !slot.covered) copyElement(slot.cell, cell, true);
    }
  }
  return true;
}

function add(parent: Element, tag: string, attributes: Record<string, string> = {}): Element {
  const child = parent.appendChild(inert.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return child;
}
