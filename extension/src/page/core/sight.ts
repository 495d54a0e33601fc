// What a person can see, now or by scrolling.
import { isLegible } from "./ink";
import { type Area, encloses, type Look, lookOf, overlaps, viewport, withLooks } from "./look";
import { parentOf } from "./tree";

const NOWHERE: Area = { left: 0, top: 0, right: 0, bottom: 0 };
const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** How far the content of a control may stick out of it and still name it. */
const OVERHANG = 300;

/** An element's look, together with what its ancestors do to it. */
export interface Sight {
  look: Look;
  /** Nothing in it can be seen. */
  gone: boolean;
  /** Where its own box would be seen. */
  allowed: Area;
  /** Where its content would be seen. */
  reach: Area;
  /** The same for absolutely positioned content, which escapes the clips of static boxes. */
  absoluteReach: Area;
  /** The ways of hiding that are overlooked, because the reading began in a hidden element. */
  overlooks?: "visibility" | "layout";
}

/** Sights last as long as the looks that they were made of. */
const sights = new WeakMap<Look, Sight>();

export function sightOf(element: Element): Sight {
  const unknown: Look[] = [];
  let sight: Sight | undefined;
  for (let each: Element | null = element; each && !sight; each = parentOf(each)) {
    const look = lookOf(each);
    sight = sights.get(look);
    if (!sight) unknown.push(look);
  }
  if (!sight) {
    const reach = pageReach();
    sight = {
      look: lookOf(document.documentElement),
      gone: false,
      allowed: reach,
      reach,
      absoluteReach: reach,
    };
  }
  for (const look of unknown.reverse()) {
    sight = sightWithin(sight, look.element);
    sights.set(look, sight);
  }
  return sight;
}

/** As if the element itself were in plain view, so that only what it hides is hidden. */
export function sightFromInside(element: Element): Sight {
  const look = lookOf(element);
  if (!look.rendered) {
    const all = EVERYWHERE;
    return { look, gone: false, allowed: all, reach: all, absoluteReach: all, overlooks: "layout" };
  }
  const { left, top, right, bottom, width, height } = look.box;
  const boxless = width <= 2 || height <= 2;
  const allowed = boxless
    ? EVERYWHERE
    : {
        left: left - OVERHANG,
        top: top - OVERHANG,
        right: right + OVERHANG,
        bottom: bottom + OVERHANG,
      };
  const reach = boxless ? allowed : reachOf(look, allowed);
  const overlooks = look.invisible ? "visibility" : undefined;
  return { look, gone: false, allowed, reach, absoluteReach: reach, overlooks };
}

export function sightWithin(parent: Sight, element: Element): Sight {
  const look = lookOf(element);
  const { overlooks } = parent;
  if (overlooks === "layout")
    return { ...parent, look, gone: parent.gone || look.display === "none" };
  if (
    parent.gone ||
    !look.rendered ||
    look.veiled ||
    (look.display === "contents" && skipsContent(parent.look))
  ) {
    return {
      look,
      gone: true,
      allowed: NOWHERE,
      reach: NOWHERE,
      absoluteReach: NOWHERE,
      overlooks,
    };
  }
  const { position } = look;
  let allowed = position === "absolute" ? parent.absoluteReach : parent.reach;
  // Under a transform a fixed box scrolls like any other, and then it has an offset parent.
  if (position === "fixed" && !(element as HTMLElement).offsetParent) allowed = viewport();
  if (position !== "static" && !overlaps(look.box, allowed) && look.entering) allowed = EVERYWHERE;
  const reach = reachOf(look, allowed);
  const holdsAbsolute =
    position !== "static" || (reach !== parent.absoluteReach && look.style.transform !== "none");
  return {
    look,
    gone: false,
    allowed,
    reach,
    absoluteReach: holdsAbsolute ? reach : parent.absoluteReach,
    overlooks,
  };
}

/** Whether the element's own box can be seen. */
export function showsBox({ look, gone, allowed, overlooks }: Sight): boolean {
  if (gone || overlooks === "layout") return !gone;
  if (look.invisible && !overlooks) return false;
  if (overlaps(look.box, allowed)) return true;
  // A link around a floated picture has no height of its own.
  return (
    look.overflow === "visible" &&
    look.element.hasChildNodes() &&
    overlaps(boxOfContents(look.element), allowed)
  );
}

/** Whether a text node directly in the element can be read. */
export function showsText({ look, gone, reach, allowed, overlooks }: Sight, text: Text): boolean {
  if (gone || overlooks === "layout") return !gone;
  if ((look.invisible && !overlooks) || skipsContent(look) || !isLegible(look)) return false;
  const inPlace =
    look.display === "inline" || (reach === allowed && look.style.textIndent === "0px");
  if (inPlace && encloses(reach, look.box) && overlaps(look.box, reach)) return true;
  return overlaps(boxOfContents(text), reach);
}

export function sightForReading(element: Element): Sight {
  const sight = sightOf(element);
  const isPage = element === document.body || element === document.documentElement;
  return isPage || showsBox(sight) ? sight : sightFromInside(element);
}

export function isSeen(element: Element): boolean {
  return withLooks(() => showsBox(sightOf(element)));
}

function skipsContent({ element, display, style }: Look): boolean {
  if (element instanceof HTMLDetailsElement && !element.open) return true;
  return display !== "inline" && style.contentVisibility === "hidden";
}

/** One range for all, since the page must keep every live range up to date. */
const range = new Range();

function boxOfContents(node: Node): DOMRect {
  range.selectNodeContents(node);
  const box = range.getBoundingClientRect();
  range.selectNodeContents(document);
  return box;
}

/** Whose overflow is the viewport's. */
export function scrollsThePage(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && lookOf(root).overflow === "visible");
}

function reachOf(look: Look, allowed: Area): Area {
  if (look.overflow === "visible" || scrollsThePage(look.element)) return allowed;
  const { box, element } = look;
  const [x = "", y = x] = look.overflow.split(" ");
  const scrolls = /auto|scroll/.test(look.overflow);
  if (!scrolls && look.entering) return allowed;
  if (x !== "visible" && y !== "visible" && !overlaps(box, allowed)) return NOWHERE;
  const scrolled = scrolls ? scrollableArea(element, look.style, box) : box;
  const along = (overflow: string, from: "left" | "top", to: "right" | "bottom") => {
    if (overflow === "visible") return [allowed[from], allowed[to]] as const;
    const moves =
      /auto|scroll/.test(overflow) && scrolled[to] - scrolled[from] > box[to] - box[from] + 1;
    if (moves) return [scrolled[from], scrolled[to]] as const;
    return [Math.max(box[from], allowed[from]), Math.min(box[to], allowed[to])] as const;
  };
  const [left, right] = along(x, "left", "right");
  const [top, bottom] = along(y, "top", "bottom");
  return { left, top, right, bottom };
}

function scrollableArea(element: Element, style: CSSStyleDeclaration, box: Area): Area {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  const scale = Math.max(1, element.currentCSSZoom ?? 1);
  const [moreX, moreY] = [scrollWidth - clientWidth, scrollHeight - clientHeight];
  // These scroll from their far end, with offsets from 0 downwards.
  const fromRight =
    scrollLeft < 0 ||
    style.direction === "rtl" ||
    style.flexDirection === "row-reverse" ||
    style.writingMode === "vertical-rl";
  const fromBottom = scrollTop < 0 || style.flexDirection === "column-reverse";
  const [left, top] = [scrollLeft + (fromRight ? moreX : 0), scrollTop + (fromBottom ? moreY : 0)];
  return {
    left: box.left - left * scale,
    top: box.top - top * scale,
    right: box.right + (moreX - left) * scale,
    bottom: box.bottom + (moreY - top) * scale,
  };
}

/** A page that forbids vertical scrolling usually does so only while a dialog is open. */
function pageReach(): Area {
  const root = document.documentElement;
  const { style } = lookOf(document.body ?? root);
  const whole = scrollableArea(document.scrollingElement ?? root, style, viewport());
  const { overflowX } = lookOf(root).overflow === "visible" ? style : lookOf(root).style;
  return /hidden|clip/.test(overflowX) ? { ...whole, left: 0, right: innerWidth } : whole;
}
