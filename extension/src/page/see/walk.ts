// Builds the tree of what can be seen, nearest the viewport first, until the budget is spent.

import { labelOf, nameOf, roleOf } from "../core/aria";
import { frameIdOf } from "../core/handed";
import { areasOf } from "../core/image-map";
import { type Area, intersection, lookOf, overlaps } from "../core/look";
import { keepsSpacing } from "../core/seen-text";
import {
  type Sight,
  showsBox,
  showsText,
  sightFromInside,
  sightOf,
  sightWithin,
} from "../core/sight";
import { clip } from "../core/text";
import { childrenOf, focusedElement, parentOf } from "../core/tree";
import { type Branch, newBranch } from "./branch";
import { classify, fieldBehind, fieldUnderLabel, isStyledAway } from "./classify";
import { compoundOf } from "./compound";
import { HoverRules } from "./hover";
import { detailsOf, type FrameSlot, type Part, statesOf, type Wants } from "./part";
import { bytesOf, costOf, Rings } from "./rings";

export interface WalkOptions extends Wants {
  /** Bytes of output. */
  budget: number;
  interactive: boolean;
  view: Area;
}

/** Elements that may be looked at for each byte of the budget, whether or not they are shown. */
const ELEMENTS_PER_BYTE = 2;
const MIN_ELEMENTS = 5000;
/** A box this low is finished once it is begun, so that no row is shown in part. */
const WHOLE_UP_TO = 120;
const MAX_CHILDREN_AT_ONCE = 500;
const NAME_MAX = 200;
const LEAST_FRAME_ALLOWANCE = 120;

export class Walk {
  readonly hover = new HoverRules();
  /** Elements that show something more while they are hovered. */
  readonly triggers = new Set<Element>();
  /** The names of the fields that are shown, which their labels need not repeat. */
  readonly fieldNames = new Map<Element, string>();
  spent = 0;
  #compoundBytes = 0;
  #opened = 0;
  readonly #focused = focusedElement();
  readonly #roots = new Set<Element>();
  readonly #rings: Rings;

  constructor(readonly options: WalkOptions) {
    this.#rings = new Rings();
  }

  /** Each root is served before the next, and is left out where it lies inside a later one. */
  run(roots: Element[]): Branch[] {
    return roots.map((element) => {
      const above = parentOf(element);
      const root = newBranch(element, above ? sightOf(above) : sightOf(element), this.options.view);
      this.#rings.start(root);
      for (let next = this.#next(); next; next = this.#next()) this.#open(next);
      this.#roots.add(element);
      return root;
    });
  }

  #next(): Branch | undefined {
    const { budget } = this.options;
    const used = Math.max(
      this.spent / budget,
      this.#opened / Math.max(MIN_ELEMENTS, budget * ELEMENTS_PER_BYTE),
    );
    const next = this.#rings.next();
    return next && used < (next.glued ? 1.1 : 1) ? next : undefined;
  }

  #open(branch: Branch): void {
    this.#opened++;
    branch.opened = true;
    if (branch.nodes) {
      this.#addChildren(branch, branch.above, branch.nodes);
      return;
    }
    const { element } = branch;
    if (this.#roots.has(element)) return;
    let sight = sightWithin(branch.above, element);
    if (sight.gone || sight.look.invisible || !overlaps(sight.look.box, sight.allowed)) {
      sight = this.#secondSight(branch, sight);
      const field = sight.gone && !branch.above.gone ? fieldUnderLabel(sight.look) : undefined;
      if (field) this.#addBoxless(branch, field);
      if (sight.gone) return;
    }
    const { shape, kind, role, leaf } = classify(sight);
    branch.shape = shape;
    // Behind a modal, one line says it of everything.
    branch.inert ||= this.#roots.size === 0 && element.hasAttribute("inert");
    branch.kind = branch.onHover && kind !== "widget" ? "plain" : kind;
    this.#describe(branch, sight, role);
    if (leaf) return;
    const nodes = childrenOf(element);
    const field = fieldBehind(element);
    for (const each of field ? [field] : areasOf(element))
      if (showsBox(sight)) this.#addBoxless(branch, each);
    this.#addChildren(branch, sight, nodes);
  }

  /** Some of what cannot be seen is still worth a ref. */
  #secondSight(branch: Branch, sight: Sight): Sight {
    const { element, above } = branch;
    if (!sight.gone && showsBox(sight)) return sight;
    if (isStyledAway(element, above)) return { ...sightFromInside(element), overlooks: "layout" };
    const trigger =
      above.gone || (above.look.invisible && !branch.onHover)
        ? undefined
        : this.hover.triggerOf(element);
    if (!trigger) return sight;
    if (trigger !== element) this.triggers.add(trigger);
    branch.onHover = true;
    return { ...sightFromInside(element), overlooks: "layout" };
  }

  /** A control that another element is drawn for. */
  #addBoxless(drawn: Branch, control: Element): void {
    const branch = newBranch(control, drawn.above, drawn.view);
    Object.assign(branch, { opened: true, kind: "widget", boxOf: drawn.element });
    this.#describe(branch, sightFromInside(control), roleOf(control));
    drawn.children.push(branch);
  }

  #describe(branch: Branch, sight: Sight, role: string): void {
    const { element, kind, shape } = branch;
    if (kind === "plain" && shape !== "group") {
      if (isSelectedRow(element, role)) branch.part = { role, states: ["selected"] };
      return;
    }
    const part: Part = { role };
    if (kind === "widget") this.#describeWidget(branch, sight, part);
    else if (kind === "frame") Object.assign(part, this.#describeFrame(branch));
    else {
      part.name = clip(role === "img" ? nameOf(element) : labelOf(element), NAME_MAX) || undefined;
      part.role = role || roleless(element, kind);
      part.states = kind === "surface" ? statesOf(element, this.#focused) : undefined;
      if (role === "heading")
        part.states = [
          `level=${Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2}`,
        ];
      if (role === "progressbar" || role === "meter")
        part.details = detailsOf(sight, role, this.options);
      if (kind === "scroller") part.states = [scrollHint(element)];
    }
    if (branch.inert && (kind === "widget" || kind === "surface"))
      part.states = [...(part.states ?? []), "inert"];
    branch.part = part;

    branch.said = part.name ?? branch.said;
    this.spent += costOf(part);
  }

  #describeWidget(branch: Branch, sight: Sight, part: Part): void {
    const { element } = branch;
    const name = nameOf(element);
    part.name = clip(name, NAME_MAX);
    part.details = detailsOf(sight, name, this.options);
    part.states = statesOf(element, this.#focused);
    if (part.details?.type === "file") part.role = "button";
    if (branch.onHover) part.states = [...(part.states ?? []), "[hover-reveal]"];
    if ("labels" in element) this.fieldNames.set(element, part.name);
    const compound = compoundOf(element, this.options.reveal);
    if (!compound) return;
    // A select in every row must not crowd out the rows. An empty compound counts as left out.
    const bytes = bytesOf(JSON.stringify(compound));
    const fits = this.#compoundBytes + bytes <= this.options.budget / 3;
    part.compound = fits ? compound : {};
    this.#compoundBytes += fits ? bytes : 0;
    this.spent += fits ? bytes : 0;
  }

  #describeFrame({ element, view, offset }: Branch): Part {
    const { box } = lookOf(element);
    const { budget, view: whole } = this.options;
    const shown = intersection(box, view);
    const areaOf = ({ left, top, right, bottom }: Area) =>
      Math.max(0, right - left) * Math.max(0, bottom - top);
    const share = Math.min(1, areaOf(shown) / Math.max(1, areaOf(whole)));
    const near = share > 0 ? shown : box;
    const frame: FrameSlot = {
      id: frameIdOf(element),
      allowance: Math.round(LEAST_FRAME_ALLOWANCE + share * budget * 0.6),
      view: {
        left: near.left - box.left,
        top: near.top - box.top,
        right: near.right - box.left,
        bottom: near.bottom - box.top,
      },
      area: box.width * box.height,
      inView: share > 0 && offset === 0,
    };
    this.spent += frame.allowance;
    const name = clip(labelOf(element) || (element.getAttribute("name") ?? ""), 80) || undefined;
    const src = (element as HTMLIFrameElement).src ?? (element as HTMLObjectElement).data;
    return {
      role: element.localName,
      name,
      frame,
      details: frame.id || !src ? undefined : { src: clip(src.replace(/[?#].*/s, ""), 100) },
    };
  }

  #addChildren(branch: Branch, sight: Sight, nodes: ArrayLike<Node>): void {
    const { box, overflow } = sight.look;
    const clips = overflow !== "visible" && sight.reach !== sight.allowed;
    const view = clips
      ? overlaps(box, branch.view)
        ? intersection(box, branch.view)
        : box
      : branch.view;
    const glued = branch.glued || (!clips && box.height > 0 && box.height <= WHOLE_UP_TO);
    const child = (element: Element): Branch => {
      const made = newBranch(element, sight, view);
      made.glued = glued;
      made.onHover = branch.onHover;
      made.inert = branch.inert;
      made.said = branch.said;
      made.offset = view === box ? branch.distance : branch.offset;
      return made;
    };
    const waiting: Branch[] = [];
    let hasWords = false;
    const step = nodes.length > MAX_CHILDREN_AT_ONCE ? Math.ceil(Math.sqrt(nodes.length)) : 1;
    for (let i = 0; i < nodes.length; i += step) {
      const node = nodes[i];
      if (step > 1)
        waiting.push({
          ...child(branch.element),
          nodes: Array.prototype.slice.call(nodes, i, i + step),
        });
      else if (node instanceof Element) waiting.push(child(node));
      else {
        if (node instanceof Text && this.#addText(branch, sight, node)) hasWords = true;
        continue;
      }
      branch.children.push(waiting.at(-1) as Branch);
    }
    if (hasWords && !glued) for (const each of waiting) each.glued = isPhrase(each.element);
    this.#rings.add(waiting, branch);
  }

  /** True if it has words that are shown. */
  #addText(branch: Branch, sight: Sight, node: Text): boolean {
    if (branch.onHover) return false;
    const { data } = node;
    const trimmed = data.trim();
    if (trimmed !== "" && !showsText(sight, node)) return false;
    // A run of white space becomes one blank later, and a line separator a line break.
    branch.children.push(keepsSpacing(sight, data) ? data.replaceAll("\n", "\u2028") : data);
    const free =
      trimmed === "" ||
      branch.said.includes(trimmed) ||
      (this.options.interactive && !branch.glued);
    if (!free)
      this.spent +=
        bytesOf(trimmed.slice(0, this.options.textMax).replace(/\s{2,}/g, " ")) +
        (sight.look.display === "inline" ? 4 : 8);
    return trimmed !== "";
  }
}

function isSelectedRow(element: Element, role: string): boolean {
  return role === "row" && element.getAttribute("aria-selected") === "true";
}

/** Words that run on with the text beside them, which would have holes without them. */
function isPhrase(element: Element): boolean {
  const { display, box } = lookOf(element);
  return display.startsWith("inline") && box.height <= WHOLE_UP_TO;
}

function roleless(element: Element, kind: string): string {
  if (kind === "scroller") return "region";
  if (/^(canvas|video|audio)$/.test(element.localName)) return element.localName;
  return element.getAttribute("draggable") === "true" ? "draggable" : "clickable";
}

/** In pixels. */
function scrollHint(element: Element): string {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = element;
  const along = (offset: number, range: number, back: string, on: string) => {
    const before = Math.round(offset < 0 ? range + offset : offset);
    return range > 4 ? [`${before}${back}`, `${Math.max(0, range - before)}${on}`] : [];
  };
  const reversed = lookOf(element).style.flexDirection === "column-reverse" && scrollTop === 0;
  const tall = scrollHeight - clientHeight;
  const hints = [
    ...along(reversed ? tall : scrollTop, tall, "↑", "↓"),
    ...along(scrollLeft, scrollWidth - clientWidth, "←", "→"),
  ];
  return `|scroll| (${hints.join(" ")})`;
}
