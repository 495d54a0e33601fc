// An element's text as a person reads it.
import { withLooks } from "./look";
import { type Sight, showsBox, showsText, sightWithin } from "./sight";
import { childrenOf } from "./tree";

/** Their children are a value, a fallback or a definition, and are not laid out as text. */
export const OPAQUE = new Set(
  "script style noscript template head title desc defs symbol textarea select iframe object canvas video audio progress meter".split(
    " ",
  ),
);

export interface Reading {
  /** Reading stops soon after this many characters. */
  limit: number;
  /** Text that stands for an element and all in it, such as a picture's `alt`. */
  standIn?: (element: Element) => string | undefined;
}

/** Blocks are on lines of their own, and table cells are apart by a tab. */
export function seenText(root: Sight, { limit, standIn }: Reading): string {
  return withLooks(() => {
    const text = new Lines();
    // A stack, as pages can be deeper than the call stack.
    const stack = [
      { sight: root, nodes: childrenOf(root.look.element)[Symbol.iterator](), gap: "" },
    ];
    for (let top = stack.at(-1); top && text.length <= limit; top = stack.at(-1)) {
      const { done, value: node } = top.nodes.next();
      if (done) text.gap(stack.pop()?.gap ?? "");
      else if (node instanceof Text) readText(top.sight, node, text);
      else if (node instanceof Element) {
        const sight = sightWithin(top.sight, node);
        if (node.localName === "br" && !sight.gone) text.add("\n");
        if (sight.gone) continue;
        const gap = gapAround(sight.look.display);
        const other = standIn?.(node);
        if (other === undefined && OPAQUE.has(node.localName)) continue;
        text.gap(gap);
        if (other === undefined)
          stack.push({ sight, nodes: childrenOf(node)[Symbol.iterator](), gap });
        else if (showsBox(sight)) text.flow(` ${other} `);
      }
    }
    return text.toString();
  });
}

function readText(parent: Sight, node: Text, text: Lines): void {
  const { data } = node;
  const blank = !/\S/.test(data);
  if (!blank && !showsText(parent, node)) return;
  if (keepsSpacing(parent, data)) text.add(data);
  else text.flow(data);
}

export function keepsSpacing({ look }: Sight, data: string): boolean {
  return /[\n\t]| {2}/.test(data) && /^(pre|break-spaces)/.test(look.style.whiteSpace);
}

function gapAround(display: string): string {
  if (/^(inline|contents|ruby)/.test(display)) return "";
  return display === "table-cell" ? "\t" : "\n";
}

class Lines {
  #text = "";
  #gap = "";
  #afterBreak = true;

  get length(): number {
    return this.#text.length;
  }

  /** The widest gap that is asked for between two pieces is the one that they get. */
  gap(gap: string): void {
    if (gap && " \t\n".indexOf(gap) >= " \t\n".indexOf(this.#gap)) this.#gap = gap;
  }

  flow(data: string): void {
    const collapsed = data.replace(/\s+/g, " ");
    if (collapsed.startsWith(" ")) this.gap(" ");
    this.add(collapsed.trim());
    if (collapsed.endsWith(" ")) this.gap(" ");
  }

  add(data: string): void {
    if (data === "") return;
    this.#text +=
      this.#afterBreak || (data === "\n" && this.#gap !== "\n") ? data : this.#gap + data;
    this.#afterBreak = data.endsWith("\n");
    this.#gap = "";
  }

  toString(): string {
    return this.#text.trim();
  }
}
