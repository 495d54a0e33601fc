// Looks at a list for `collect`. The host decides which of the items are new.
import { isDisabled, isSecret, isVisible, nameOf } from "../core/aria";
import { describe } from "../core/describe";
import { withLooks } from "../core/look";
import { refOf } from "../core/refs";
import { never } from "../core/refusal";
import { isSeen, showsBox } from "../core/sight";
import { nextFrame } from "../core/time";
import { closest, contains, elementAt, lineOf } from "../core/tree";
import { MASK } from "../core/value";
import { queryAll } from "../locate/css";
import { matchesOf, onTarget } from "../locate/resolve";
import { cellText, sharedSight } from "./cell-text";
import { isDisplayed, numberIn } from "./grid";

const LOADING =
  /^(loading|please wait|加载中|正在加载)\W*$|^(loading|fetching)\b.{0,30}(…|\.\.\.)$|^(…|\.\.\.)$/i;
const BUSY =
  '[aria-busy="true"], progress:indeterminate, [role="progressbar"]:not([aria-valuenow]), [class*="spinner" i], [role="status"], [class*="load" i], [id*="load" i]';
/** Items that were sent before and are sent again, for the host to find its place by. */
const OVERLAP = 30;

interface Field {
  name: string;
  css: string;
  attribute?: string;
}

interface Request {
  css: string;
  fields: Field[];
  /** The highest node number that the host has seen on this page. */
  known: number;
  /** Where to scroll first, as a `top`. */
  scrollTo?: number;
  /** Whether the list is read as it is scrolled, or all at once. */
  scrolling: boolean;
  /** Whether something else, such as a click, may have scrolled since the last look. */
  moved: boolean;
}

/** Numbers rise across documents too, so that a node of a later page always counts as new. */
let lastNode = Date.now() * 1000;
const nodes = new WeakMap<Element, number>();
/**
 * How far we have scrolled. It differs from `scrollTop` once the page corrects that to keep rows in
 * place, so positions that are measured from it hold still when the page drops or resizes rows.
 */
let travel = 0;
let scroller: Element | undefined;

export async function sampleList(request: Request) {
  if (request.scrollTo !== undefined) scrollTo(request);
  await nextFrame();
  return withLooks(() => look(request));
}

function look(request: Request) {
  const elements = itemsOf(request.css);
  const box = findScroller(elements);
  if (request.moved) travel = box.scrollTop;
  const view = viewOf(box);
  const placed = inShownOrder(elements);
  const isKnown = (element: Element) => (nodes.get(element) ?? Number.NaN) <= request.known;
  const lastKnown = placed.findLastIndex(({ element }) => isKnown(element));
  const items = [];
  for (const [i, { element, rect }] of placed.entries()) {
    if (isKnown(element) && rect.bottom < view.top - view.height && i <= lastKnown - OVERLAP)
      continue;
    const item = readItem(element, request.fields);
    // It fills in when it is scrolled to, and what follows it must wait its turn.
    if (request.scrolling && item.state !== "ready" && rect.top >= view.bottom) break;
    items.push({
      ...item,
      top: rect.top - view.top + travel,
      left: rect.left,
      height: rect.height,
    });
  }
  return {
    items,
    lastNode,
    knownNodes: elements.filter(isKnown).length,
    numberedNodes: elements.filter((element) => nodes.has(element)).length,
    view: {
      top: travel,
      height: view.height,
      atEnd: isAtEnd(box),
      blank: request.scrolling && isBlankAt(view, placed.at(-1)),
    },
    busy: isBusy(),
    place: request.known === 0 ? `${location.href} ${digitsOnPage()}` : "",
  };
}

/** Finds the control that `--next` or `--more` names, and whether it can be pressed. */
export const pager = onTarget((first, _: object, query) => {
  const shown = matchesOf(query).filter(isVisible);
  const [control = first] = shown;
  const destination = (each: Element) => (each instanceof HTMLAnchorElement ? each.href : "");
  // A pager above the list and another below it are one, if they are links to the same page.
  const same = (each: Element) =>
    /^http[^#]*$/.test(destination(each)) && destination(each) === destination(control);
  if (shown.length > 1 && !shown.every(same)) {
    throw never(
      "selector_ambiguous",
      `${shown.length} controls match. Name one with narrower CSS.`,
      {
        candidates: shown.slice(0, 5).map(describe),
      },
    );
  }
  const greyed = lineOf(control)
    .take(2)
    .some((each) => /(^|[\s_-])disabled($|\s)/i.test(each.getAttribute("class") ?? ""));
  return {
    ref: refOf(control),
    name: nameOf(control),
    visible: shown.length > 0,
    disabled: isDisabled(control) || greyed,
  };
});

function itemsOf(css: string): Element[] {
  return queryAll(css).filter(isDisplayed);
}

/** Source order, unless the page places the items itself, as lists that recycle nodes do. */
function inShownOrder(elements: Element[]): { element: Element; rect: DOMRect }[] {
  const placed = elements.map((element) => ({ element, rect: element.getBoundingClientRect() }));
  const isPlacedByPage = (element: Element) => {
    const { position, transform, translate, order } = getComputedStyle(element);
    return position === "absolute" || transform !== "none" || translate !== "none" || order !== "0";
  };
  const backwards = placed.find(({ rect }, i) => rect.top < (placed[i - 1]?.rect.top ?? rect.top));
  if (!backwards || !lineOf(backwards.element).take(3).some(isPlacedByPage)) return placed;
  return placed.sort((a, b) => a.rect.top - b.rect.top || a.rect.left - b.rect.left);
}

function readItem(element: Element, wanted: Field[]) {
  if (!nodes.has(element)) nodes.set(element, ++lastNode);
  const text = cellText(element);
  const fields = Object.fromEntries(wanted.map((field) => [field.name, readField(element, field)]));
  return {
    node: nodes.get(element),
    index: numberIn(element, "aria-rowindex"),
    text,
    fields,
    state: stateOf(element, text),
  };
}

function stateOf(element: Element, text: string): "ready" | "loading" | "blank" | "unseen" {
  if (!showsBox(sharedSight(element))) return "unseen";
  if (LOADING.test(text) || element.ariaBusy === "true") return "loading";
  const media = "img, picture, video, canvas, input";
  return text || element.matches(media) || element.querySelector(media) ? "ready" : "blank";
}

function readField(item: Element, { css, attribute }: Field): string | null {
  const matches = css === "" ? [item] : queryAll(css, item);
  const element = matches.find(isDisplayed) ?? matches[0] ?? (item.matches(css) ? item : undefined);
  if (!element) return null;
  if (!attribute) return cellText(element);
  if (attribute === "value" && isSecret(element)) return MASK;
  const value = element.getAttribute(attribute);
  const isAddress = value !== null && (attribute === "href" || attribute === "src");
  return isAddress && URL.canParse(value, element.baseURI)
    ? new URL(value, element.baseURI).href
    : value;
}

function scrollTo({ css, scrollTo = 0, known }: Request): void {
  const box = findScroller(itemsOf(css));
  const before = box.scrollTop;
  // The start of a reversed list is at a negative offset.
  box.scrollTo({
    top: known === 0 ? -box.scrollHeight : before + scrollTo - travel,
    behavior: "instant",
  });
  travel = known === 0 ? box.scrollTop : travel + box.scrollTop - before;
}

/** The nearest box that scrolls the items. While none is rendered, the one that last did. */
function findScroller(items: Element[]): Element {
  const page = document.scrollingElement ?? document.documentElement;
  const scrolls = (each: Element) =>
    isScroller(each) &&
    each !== document.documentElement &&
    (each !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible");
  const middle = items[items.length >> 1];
  if (middle) scroller = lineOf(middle).drop(1).find(scrolls) ?? page;
  return scroller?.isConnected ? scroller : page;
}

/** A widget that draws its own scroll bar hides the overflow, and still goes by `scrollTop`. */
function isScroller(box: Element): boolean {
  const { overflowY } = getComputedStyle(box);
  if (overflowY === "hidden") return box.scrollHeight > 1.5 * box.clientHeight;
  return /auto|scroll/.test(overflowY) && box.scrollHeight > box.clientHeight + 2;
}

function viewOf(box: Element): DOMRect {
  return box === document.scrollingElement
    ? new DOMRect(0, 0, innerWidth, innerHeight)
    : box.getBoundingClientRect();
}

function isAtEnd(box: Element): boolean {
  const reversed = getComputedStyle(box).flexDirection === "column-reverse";
  return (reversed ? -box.scrollTop : box.scrollHeight - box.clientHeight - box.scrollTop) < 2;
}

/** Whether the view below the last item is empty, so that rows may yet be drawn there. */
function isBlankAt(view: DOMRect, last?: { element: Element; rect: DOMRect }): boolean {
  if (!last) return true;
  const below = Math.max(view.top, last.rect.bottom);
  const hit = elementAt({ x: last.rect.left + last.rect.width / 2, y: (below + view.bottom) / 2 });
  const filled =
    hit && closest(hit, (each) => contains(each, last.element) || !!each.textContent?.trim());
  return !filled || contains(filled, last.element);
}

function isBusy(): boolean {
  const saysSo = (each: Element) =>
    each.matches('[aria-busy="true"], progress, [role="progressbar"], [class*="spinner" i]') ||
    (each.childElementCount < 4 && LOADING.test(each.textContent?.trim() ?? ""));
  return (
    document.readyState === "loading" ||
    [...document.querySelectorAll(BUSY)].some((each) => saysSo(each) && isSeen(each))
  );
}

/** A hash of the numbers in the text, which tells "Page 2 of 9" from "Page 3 of 9". */
function digitsOnPage(): number {
  let hash = 0;
  for (const digit of (document.body?.textContent ?? "").replace(/\D/g, ""))
    hash = (Math.imul(hash, 31) + Number(digit) + 1) | 0;
  return hash;
}
