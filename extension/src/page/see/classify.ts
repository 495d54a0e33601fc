// Decides what an element is to the reader of `state`.
import {
  isEditingHost,
  isField,
  isMarkedAsControl,
  isWidgetRole,
  labelOf,
  nameOf,
  roleOf,
} from "../core/aria";
import { isRepeated } from "../core/listened";
import { type Area, type Look, lookOf, overlaps } from "../core/look";
import { labelsFor } from "../core/name";
import { OPAQUE, seenText } from "../core/seen-text";
import { isSeen, type Sight, scrollsThePage, showsBox, sightOf } from "../core/sight";
import { childrenOf, parentOf } from "../core/tree";

/** How it breaks the text. A row is one line; a group has a line of its own above its content. */
export type Shape = "inline" | "spaced" | "block" | "cell" | "item" | "row" | "strip" | "group";

/**
 * - widget: a control with a name, which stands for the text in it
 * - surface: can be acted on, and is known by the text in it
 * - titled: has no ref, but its role is worth a word
 */
export type Kind = "plain" | "widget" | "surface" | "titled" | "frame" | "scroller";

export interface Classified {
  shape: Shape;
  kind: Kind;
  role: string;
  /** Its children are not walked. */
  leaf: boolean;
}

const words = (list: string) => new Set(list.split(/\s+/));
const GROUPS = words(`alert alertdialog article banner complementary contentinfo dialog feed grid
  listbox log main menu menubar navigation radiogroup search status table tablist tabpanel toolbar
  tooltip tree treegrid`);
const GROUPS_IF_NAMED = words("form group list region application");
const CELLS = words("cell gridcell columnheader rowheader");
const VALUED = words("progressbar meter");
const FRAMES = words("iframe frame object embed");
/** Beyond this a row is a layout, with lines of its own. */
const TALLEST_ROW = 300;
const TALLEST_STRIP = 100;
const LARGEST_ICON = 48;

export function classify(sight: Sight): Classified {
  const { look } = sight;
  const { element } = look;
  const role = roleOf(element);
  const kind = kindOf(sight, role);
  const leaf =
    OPAQUE.has(element.localName) ||
    kind === "frame" ||
    (kind === "widget" && isField(element)) ||
    (element.localName === "svg" &&
      look.box.width <= LARGEST_ICON &&
      look.box.height <= LARGEST_ICON);
  return { shape: shapeOf(look, role, kind), kind, role, leaf };
}

function kindOf(sight: Sight, role: string): Kind {
  const { look } = sight;
  const { element } = look;
  if (FRAMES.has(element.localName)) return showsBox(sight) ? "frame" : "plain";
  if ((isWidgetRole(role) && role !== "listbox") || isField(element))
    return showsBox(sight) ? "widget" : "plain";
  if (isScroller(look)) return showsBox(sight) ? "scroller" : "plain";
  if (isSurface(element, role) && showsBox(sight)) return "surface";
  const titled =
    role === "heading" ||
    VALUED.has(role) ||
    (role === "img" && look.box.height >= 12 && pictureName(element) !== "");
  return titled && showsBox(sight) ? "titled" : "plain";
}

/** The text of a chart is walked, and is no name for it. */
function pictureName(element: Element): string {
  return element.localName === "svg" ? labelOf(element) : nameOf(element);
}

function isSurface(element: Element, role: string): boolean {
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (GROUPS.has(role) && role !== "article") return false;
  if (role === "gridcell" || element.localName === "canvas" || isMarkedAsControl(element))
    return true;
  if (!element.hasAttributes()) return false;
  return (
    element.matches(
      '[draggable="true" i], [role="columnheader"], video[controls], audio[controls], [ondrop], [ondblclick], [onmousedown], [oncontextmenu]',
    ) ||
    (Number(element.getAttribute("tabindex") ?? -1) >= 0 &&
      lookOf(element).box.height <= TALLEST_ROW)
  );
}

function isScroller({ element, overflow }: Look): boolean {
  if (overflow === "visible" || !/auto|scroll/.test(overflow) || scrollsThePage(element))
    return false;
  const [x = "", y = x] = overflow.split(" ");
  return (
    (y !== "hidden" && element.scrollHeight > element.clientHeight + 4) ||
    (x !== "hidden" && element.scrollWidth > element.clientWidth + 4)
  );
}

function shapeOf(look: Look, role: string, kind: Kind): Shape {
  const { element, display } = look;
  if (kind === "scroller" || kind === "frame") return "group";
  if (kind !== "widget" && isGroup(element, role)) return "group";
  // It holds its own subtree, however tall that makes it.
  if (role === "treeitem") return "row";
  if (CELLS.has(role) || display === "table-cell") return "cell";
  if (display === "inline" || display === "contents")
    return element.localName === "br" ? "block" : "inline";
  const short = look.box.height <= TALLEST_ROW;
  if (short && (role === "row" || display === "table-row")) return "row";
  if (short && role === "listitem") return "item";
  if (display.startsWith("inline") || display.startsWith("ruby")) return "spaced";
  return (short && kind === "surface") || isStrip(look) ? "strip" : "block";
}

function isGroup(element: Element, role: string): boolean {
  if (role === "") return false;
  return GROUPS.has(role) || (GROUPS_IF_NAMED.has(role) && labelOf(element) !== "");
}

/** A row in all but name: a low flex or grid box beside others of its kind. */
function isStrip({ element, display, box, style }: Look): boolean {
  if ((display !== "flex" && display !== "grid") || box.height > TALLEST_STRIP) return false;
  return style.flexDirection.startsWith("row") && isRepeated(element);
}

/**
 * Styled checkboxes, file pickers and selects keep a real field that cannot be seen, and that is
 * what commands act on. An unseen text field is a trap for robots, unless it lies over its picture.
 */
export function isStyledAway(element: Element, parent: Sight): boolean {
  if (!element.matches('input:not([type="hidden" i]), select, textarea') || parent.gone)
    return false;
  const look = lookOf(element);
  if (element.matches('[type="file" i]')) return labelsFor(element).length === 0 || look.rendered;
  if (!look.rendered) return false;
  if (element.matches('[type="checkbox" i], [type="radio" i]')) {
    return (
      labelsFor(element).some(isSeen) ||
      (!look.invisible && showsBox(parent) && overlaps(parent.look.box, parent.allowed))
    );
  }
  return (
    !look.invisible &&
    look.style.pointerEvents !== "none" &&
    overlaps(element.localName === "textarea" ? grown(look.box) : look.box, parent.reach) &&
    element.getAttribute("tabindex") !== "-1" &&
    !isEditingHost(element)
  );
}

/** The field that a label shows in its stead, since the field has no place in the layout. */
export function fieldBehind(element: Element): Element | undefined {
  const field = element instanceof HTMLLabelElement ? element.control : null;
  const around = field && parentOf(field);
  const hidden =
    field?.matches('[type="checkbox" i], [type="radio" i], [type="file" i]') &&
    (!lookOf(field).rendered || (around && sightOf(around).gone));
  return field && hidden && labelsFor(field).find(isSeen) === element ? field : undefined;
}

/** A code editor takes its input through a text area the size of a caret. */
function grown({ left, top, right, bottom }: Area): Area {
  return { left, top, right: right + 3, bottom: bottom + 3 };
}

/** A field that is transparent until it has the focus, while its label is drawn in its place. */
export function fieldUnderLabel({ element, rendered, box }: Look): Element | undefined {
  if (!rendered || box.height === 0 || box.height > TALLEST_STRIP) return undefined;
  const [field, ...more] = fieldsIn(element);
  const name =
    field && more.length === 0 && lookOf(field).rendered && !lookOf(field).invisible
      ? nameOf(field)
      : "";
  const around = parentOf(element);
  return name &&
    around &&
    lookOf(around).box.height <= TALLEST_STRIP &&
    seenText(sightOf(around), { limit: 200 }).includes(name)
    ? field
    : undefined;
}

function fieldsIn(element: Element): Element[] {
  return childrenOf(element).flatMap((child) =>
    child instanceof Element ? (isField(child) ? [child] : fieldsIn(child)) : [],
  );
}
