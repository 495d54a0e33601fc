import { withLooks } from "./look";
import { seenText } from "./seen-text";
import { sightForReading } from "./sight";
import { childrenOf } from "./tree";

const NO_TEXT = new Set(["script", "style", "noscript", "template", "textarea", "select", "head"]);

/** Zero-width spaces, soft hyphens, and the private-use glyphs of icon fonts. */
export const INVISIBLE = /[\u200b\u00ad\ue000-\uf8ff]/g;

export function squash(text: string): string {
  return text.replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
}

/** For comparing without regard to case or spacing. */
export function fold(text: string): string {
  return squash(text).normalize().toLowerCase();
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}

/** The text nodes below an element, in rendered order, leaving out the subtrees that fail `enter`. */
export function* textNodes(
  root: Element,
  enter: (element: Element) => boolean = () => true,
): Generator<Text> {
  // A stack, as pages can be deeper than the call stack.
  const stack = [childrenOf(root)[Symbol.iterator]()];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { done, value: node } = top.next();
    if (done) stack.pop();
    else if (node instanceof Text) yield node;
    else if (node instanceof Element && !NO_TEXT.has(node.localName) && enter(node)) {
      stack.push(childrenOf(node)[Symbol.iterator]());
    }
  }
}

/** The start of the text that can be seen in an element; of a hidden one, the text it would show. */
export function renderedText(element: Element, length: number): string {
  return withLooks(() =>
    clip(squash(seenText(sightForReading(element), { limit: length })), length),
  );
}
