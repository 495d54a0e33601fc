// Whether text can be told from what lies behind it.
import { type Area, type Look, lookOf, overlaps } from "./look";
import { lineOf, parentOf } from "./tree";

const SMALLEST_FONT = 3;
const CLEAR = "rgba(0, 0, 0, 0)";
const WHITE = "rgb(255, 255, 255)";
const UNKNOWN = "";
/** The largest difference in a channel, of 255, that nobody can read. */
const FAINTEST = 10;
const MAX_NEIGHBOURS = 60;

/** For the text nodes directly in this element. In doubt it is legible. */
export function isLegible(look: Look): boolean {
  look.legible ??= Number.parseFloat(look.style.fontSize) >= SMALLEST_FONT && !blendsIn(look);
  return look.legible;
}

function blendsIn(look: Look): boolean {
  if (!(look.element instanceof HTMLElement)) return false;
  const ink = channels(look.style.webkitTextFillColor);
  if (!ink) return false;
  const alpha = ink[3] ?? 1;
  if (alpha * 255 <= FAINTEST) return !isOutlined(look) && !isCutFromBackground(look.element);
  const paper = channels(paperOf(look));
  if (!paper || (paper[3] ?? 1) < 1) return false;
  const alike = [0, 1, 2].every(
    (i) => Math.abs((ink[i] ?? 0) - (paper[i] ?? 0)) * alpha <= FAINTEST,
  );
  return alike && !isOutlined(look) && !mayLieOnSomethingElse(look);
}

const parsed = new Map<string, number[] | undefined>();

/** Undefined for a colour outside sRGB. */
function channels(colour: string): number[] | undefined {
  if (!parsed.has(colour)) {
    if (parsed.size > 1000) parsed.clear();
    parsed.set(colour, /^rgba?\((.*)\)$/.exec(colour)?.[1]?.split(",").map(Number));
  }
  return parsed.get(colour);
}

function paperOf(start: Look): string {
  const passed: Look[] = [];
  let paper: string | undefined;
  for (
    let element: Element | null = start.element;
    element && paper === undefined;
    element = parentOf(element)
  ) {
    const look = lookOf(element);
    passed.push(look);
    const colour = look.paper ?? look.style.backgroundColor;
    if (colour !== CLEAR) paper = colour;
  }
  paper ??= canvasColour();
  for (const look of passed) look.paper = paper;
  return paper;
}

/** A frame's canvas is transparent, and a dark scheme's is up to the browser. */
function canvasColour(): string {
  const schemes = `${lookOf(document.documentElement).style.colorScheme} ${document.head?.querySelector('meta[name="color-scheme"]')?.getAttribute("content")}`;
  return window === window.top && !schemes.includes("dark") ? WHITE : UNKNOWN;
}

function isOutlined({ style }: Look): boolean {
  return style.textShadow !== "none" || Number.parseFloat(style.webkitTextStrokeWidth) > 0;
}

function isCutFromBackground(element: Element): boolean {
  return lineOf(element).some((each) => lookOf(each).style.backgroundClip.includes("text"));
}

/** White text on a white page is usually over a picture or a layer that is no ancestor. */
function mayLieOnSomethingElse({ element, box }: Look): boolean {
  for (const each of lineOf(element)) {
    const { style } = lookOf(each);
    if (style.backgroundImage !== "none" || style.mixBlendMode !== "normal") return true;
    if (style.boxShadow.includes("inset") || hasLayer(each)) return true;
    if (style.backgroundColor !== CLEAR) return !overlaps(lookOf(each).box, box);
    const neighbours = Iterator.from(each.parentNode?.children ?? []).take(MAX_NEIGHBOURS);
    if (neighbours.some((other) => other !== each && liesUnder(lookOf(other), box))) return true;
  }
  return false;
}

function hasLayer(element: Element): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const { content, position } = getComputedStyle(element, pseudo);
    return content !== "none" && position !== "static";
  });
}

function liesUnder(other: Look, box: Area): boolean {
  const bareText =
    other.display === "inline" && !other.element.matches("img, video, canvas, svg, :has(*)");
  return !bareText && overlaps(other.box, box);
}
