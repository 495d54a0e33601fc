// Turns the walk's tree into lines.
import { intersection, lookOf, overlaps } from "../core/look";
import { refOf } from "../core/refs";
import { clip, INVISIBLE } from "../core/text";
import type { Branch } from "./branch";
import { clueTo, type Part } from "./part";
import type { Walk } from "./walk";

/** As the host's `Outline.Line`. */
export interface Line {
  depth: number;
  bullet?: true;
  parts: Part[];
}

/** What holds for everything inside a branch. */
interface Setting {
  depth: number;
  /** The kind of one-line box that it is in. */
  row?: "row" | "item" | "strip";
  /** The control that a click on its text would hit. */
  owner?: Owner;
  /** Text that has been said already, as a name. */
  said: string;
}

interface Owner {
  branch: Branch;
  shown: boolean;
  /** How many refs had been shown when it began. */
  refsBefore: number;
}

const MAX_DEPTH = 20;
/** After these, the text that follows belongs with them. */
const FLOWING = /^(link|checkbox|radio|switch)$/;

export class Layout {
  readonly lines: Line[] = [];
  /** What the budget left out, in document order. */
  readonly omitted: Branch[] = [];
  #line?: Line;
  #text = "";
  #bars = 0;
  #cells = 0;
  #bullet = false;
  #refs = 0;
  #lastRef?: number;
  /** Groups are named only once something shows in them. */
  #heads: { branch: Branch; depth: number }[] = [];
  /** A hover trigger whose mark goes on the first thing that it shows. */
  #trigger?: Element;
  #gap?: { part: Part; count: number };

  constructor(
    readonly walk: Walk,
    readonly withBoxes: boolean,
  ) {}

  add(root: Branch, depth: number): void {
    const top: Setting = { depth, said: "" };
    // A stack, as pages can be deeper than the call stack.
    const stack = [
      {
        branch: { ...root, shape: "block", kind: "plain", children: [root] } as Branch,
        setting: top,
        next: 0,
      },
    ];
    for (let at = stack.at(-1); at; at = stack.at(-1)) {
      const child = at.branch.children[at.next++];
      if (child === undefined) {
        stack.pop();
        this.#leave(at.branch, at.setting, stack.at(-1)?.setting ?? top);
      } else if (typeof child === "string") this.#text += child;
      else if (child.opened)
        stack.push({ branch: child, setting: this.#enter(child, at.setting), next: 0 });
      else this.#omit(child, at.setting);
    }
  }

  #enter(branch: Branch, outer: Setting): Setting {
    const { element, kind, part } = branch;
    const shape = shapeIn(branch, outer);
    const label =
      element instanceof HTMLLabelElement && element.control
        ? this.walk.fieldNames.get(element.control)
        : undefined;
    const isTrigger = this.walk.triggers.has(element) && !branch.nodes;
    if (shape === "spaced") this.#text += " ";
    if ((shape === "inline" || shape === "spaced") && !part && !label && !isTrigger) return outer;
    this.#flush(outer);
    const inner: Setting = { ...outer, said: label ?? outer.said };
    if (element.localName === "caption") inner.said = branch.said;
    if (isTrigger) this.#trigger = element;
    if (breaksLine(shape, outer)) this.#line = undefined;
    if (shape === "cell" && outer.row && this.#cells++ > 0) this.#bars++;
    if (shape === "row" || shape === "item" || shape === "strip") {
      Object.assign(inner, { row: shape, depth: outer.depth + (outer.row ? 1 : 0) });
      [this.#bars, this.#cells, this.#bullet] = [0, 0, shape === "item"];
    }
    if (shape === "group") {
      const depth = outer.depth + (outer.row || outer.owner ? 1 : 0);
      this.#heads.push({ branch, depth });
      if (kind !== "plain") this.#showHeads();
      return {
        depth: depth + 1,
        said: part?.role === "group" ? (part.name ?? "") : "",
        owner: kind === "surface" ? { branch, shown: true, refsBefore: 0 } : undefined,
      };
    }
    if (part && kind === "plain") this.#put(part, inner);
    if (!part || kind === "plain") return inner;
    const named = kind === "widget" || part.name !== undefined || part.details !== undefined;
    if (
      named &&
      !(
        kind === "titled" &&
        (this.walk.options.interactive || outer.said.includes(part.name ?? "\n"))
      )
    )
      this.#show(branch, part, { ...outer, depth: inner.depth });
    if (kind === "titled" && (named || outer.owner))
      return { ...inner, said: part.name ?? inner.said };
    return {
      ...inner,
      row: inner.row ?? (kind === "widget" ? "strip" : undefined),
      said: part.name ?? inner.said,
      owner: { branch, shown: named, refsBefore: this.#refs },
    };
  }

  #leave(branch: Branch, inner: Setting, outer: Setting): void {
    const shape = shapeIn(branch, outer);
    if (shape === "spaced") this.#text += " ";
    if (inner === outer && (shape === "inline" || shape === "spaced")) return;
    this.#flush(inner);
    const { owner } = inner;
    // A surface with no text is an icon, unless it only wraps other controls.
    if (
      owner?.branch === branch &&
      !owner.shown &&
      branch.kind === "surface" &&
      (owner.refsBefore === this.#refs || branch.part?.role === "draggable")
    ) {
      const [key, clue] = branch.part?.role === "gridcell" ? [] : clueTo(branch.element);
      this.#show(
        branch,
        { ...branch.part, name: "", details: key && clue ? { [key]: clue } : undefined },
        inner,
      );
    }
    if (this.#trigger === branch.element) this.#trigger = undefined;
    if (this.#heads.at(-1)?.branch === branch) this.#heads.pop();
    if (breaksLine(shape, outer)) [this.#line, this.#bars, this.#bullet] = [undefined, 0, false];
  }

  /** Text follows the ref that a click on it would hit, which is repeated if another came between. */
  #flush(setting: Setting): void {
    if (this.#text === "") return;
    const whole = tidy(this.#text);
    this.#text = "";
    const { owner, said } = setting;
    const decoration =
      owner?.branch.kind === "widget" && whole.length <= 2 && !/[\p{L}\p{N}]/u.test(whole);
    if (whole === "" || said.includes(whole) || decoration) return;
    const { textMax, interactive } = this.walk.options;
    const text = clip(whole, textMax);
    if (owner && !owner.shown) {
      owner.shown = true;
      this.#show(owner.branch, { ...owner.branch.part, name: text }, setting);
    } else if (this.#trigger) {
      this.#put({ ref: refOf(this.#trigger), role: "hoverable", name: text }, setting);
    } else if (owner && owner.branch.kind !== "titled") {
      const ref = refOf(owner.branch.element);
      this.#put(this.#line && ref === this.#lastRef ? { text } : { ref, text }, setting);
    } else if (!interactive) this.#put({ text }, setting);
    // A row's text is what tells its buttons from those of the next row.
    else if (setting.row) this.#put({ text: clip(whole, 40) }, setting);
  }

  #show(branch: Branch, part: Part, setting: Setting): void {
    this.#put(branch.kind === "titled" ? part : this.#withRef(branch, part), setting);
  }

  #withRef({ element, boxOf, view, offset, onHover }: Branch, part: Part): Part {
    part.ref = refOf(element);
    if (this.withBoxes && !onHover) {
      const { box } = lookOf(boxOf ?? element);
      if (offset === 0 && overlaps(box, view)) part.box = intersection(box, view);
    }
    return part;
  }

  #put(part: Part, setting: Setting): void {
    this.#showHeads();
    const last = this.#line?.parts.at(-1);
    // Outside rows, only running text keeps controls on one line.
    if (!setting.row && last?.role && last.ref && (part.ref || !FLOWING.test(last.role)))
      this.#line = undefined;
    if (!this.#line) {
      this.#line = {
        depth: Math.min(setting.depth, MAX_DEPTH),
        bullet: this.#bullet || undefined,
        parts: [],
      };
      this.lines.push(this.#line);
    }
    if (this.#trigger && part.ref && !part.states?.includes("[hover-reveal]")) {
      part.states = [...(part.states ?? []), "[hover]"];
      this.#trigger = undefined;
    }
    if (this.#bars > 0) part.bars = this.#bars;
    if (part.ref) [this.#lastRef, this.#refs] = [part.ref, this.#refs + 1];
    this.#line.parts.push(part);
    [this.#bars, this.#bullet, this.#gap] = [0, false, undefined];
  }

  #showHeads(): void {
    if (this.#heads.length === 0) return;
    for (const { branch, depth } of this.#heads.splice(0)) {
      const part = branch.part ?? {};
      this.lines.push({
        depth: Math.min(depth, MAX_DEPTH),
        parts: [branch.kind === "plain" ? part : this.#withRef(branch, part)],
      });
    }
    [this.#line, this.#gap] = [undefined, undefined];
  }

  #omit(branch: Branch, setting: Setting): void {
    const count = branch.nodes
      ? branch.nodes.filter((node) => node instanceof Element).length || 1
      : Number(lookOf(branch.element).rendered);
    if (count === 0) return;
    this.omitted.push(branch);
    this.#flush(setting);
    if (!this.#gap) {
      const part: Part = {};
      this.#line = undefined;
      this.#put(part, setting);
      [this.#line, this.#gap] = [undefined, { part, count: 0 }];
    }
    this.#gap.count += count;
    this.#gap.part.role = `…${this.#gap.count} more`;
  }
}

/** Inside a row, only what has rows of its own starts new lines. */
function shapeIn({ shape, kind, part }: Branch, { row }: Setting): Branch["shape"] {
  if (!row) return shape;
  if (shape === "strip" || (shape === "item" && row === "row")) return "block";
  const light =
    shape === "group" &&
    kind === "plain" &&
    (row === "row"
      ? part?.role !== "table" && part?.role !== "grid"
      : /^(toolbar|status|article)$/.test(part?.role ?? ""));
  return light ? "block" : shape;
}

function breaksLine(shape: Branch["shape"], outer: Setting): boolean {
  if (shape === "inline" || shape === "spaced") return false;
  return shape === "block" || shape === "cell" ? !outer.row : true;
}

function tidy(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .trim()
    .replace(/\s{2,}|[^\S ]/g, (space) => (space.includes("\u2028") ? "\n" : " "));
}
