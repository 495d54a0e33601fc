// The text of an element as a person reads it.
import { isSecret } from "../core/aria";
import { squash } from "../core/text";
import { childrenOf } from "../core/tree";
import { MASK } from "../core/value";
import { isTextUnseen, isUnseen } from "../see/unseen";

/** Their child nodes are fallback, source or metadata, which the browser does not show. */
export const OPAQUE = new Set(
  "script style noscript template head iframe frame object canvas video audio title desc".split(" "),
);

export function isInline(style: CSSStyleDeclaration): boolean {
  return /^(inline|contents|ruby|math)/.test(style.display);
}

/** On one line. An element that shows only pictures is read by their alternative text. */
export function seenText(element: Element): string {
  const pictures: string[] = [];
  return squash(seenLines(element, pictures)) || squash(pictures.join(" "));
}

/** With the white space of the source, and a line break around each block. */
export function seenLines(root: Element, pictures: string[] = []): string {
  const parts: string[] = [];
  const breakLine = () => parts.length > 0 && !parts.at(-1)?.endsWith("\n") && parts.push("\n");
  const visit = (element: Element) => {
    const style = getComputedStyle(element);
    if (OPAQUE.has(element.localName) || isUnseen(element, style)) return;
    const legible = !isTextUnseen(element, style);
    const block = element !== root && !isInline(style);
    const value = shownValue(element);
    if (block) breakLine();
    if (value !== undefined) {
      if (legible) parts.push(` ${value} `);
    } else if (element.localName === "br") parts.push("\n");
    else if (element instanceof HTMLImageElement) {
      if (legible) pictures.push(element.alt);
    } else {
      for (const node of shownChildren(element)) {
        if (node instanceof Element) visit(node);
        else if (legible && node instanceof Text) parts.push(node.data);
      }
    }
    if (block) breakLine();
  };
  visit(root);
  return parts.join("");
}

/** A closed `details` hides its bare text too, which no element's style would show. */
export function shownChildren(element: Element): Iterable<Node> {
  return element instanceof HTMLDetailsElement && !element.open
    ? element.querySelectorAll(":scope > summary")
    : childrenOf(element);
}

/** What a field shows, or undefined for anything else. */
function shownValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
    return undefined;
  if (/^(checkbox|radio)$/.test(element.type)) return element.matches(":checked") ? "[x]" : "";
  return isSecret(element) && element.value ? MASK : element.value;
}
