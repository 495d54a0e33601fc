// Tries out a change on the live page, and takes it back.
import { isField } from "../page/core/aria";
import { squash, textNodes } from "../page/core/text";
import { type Look, TWEAKABLE, type Tweak } from "./protocol";

export function lookOf(element: Element): Look {
  // A style that is fading out of its hover state would be read halfway.
  for (const animation of element.getAnimations()) {
    if (animation instanceof CSSTransition) animation.finish();
  }
  const style = getComputedStyle(element);
  const words = soleText(element);
  return {
    ...Object.fromEntries(
      Object.keys(TWEAKABLE).map((name) => [name, style.getPropertyValue(name)]),
    ),
    text: words && squash(words.data),
  };
}

/** Returns the function that undoes them. */
export function applyTweaks(element: Element, tweaks: Tweak[]): () => void {
  const undos = tweaks.map(({ property, to }) =>
    property === "text" ? setText(element, to) : setStyle(element as HTMLElement, property, to),
  );
  return () => {
    for (const undo of undos.toReversed()) undo();
  };
}

function setText(element: Element, text: string): () => void {
  const node = soleText(element);
  if (!node) return () => {};
  const before = node.data;
  node.data = text;
  return () => {
    if (node.data === text) node.data = before;
  };
}

function setStyle(element: HTMLElement, property: string, value: string): () => void {
  const { style } = element;
  const attribute = element.getAttribute("style");
  const before = [style.getPropertyValue(property), style.getPropertyPriority(property)] as const;
  style.setProperty(property, value, "important");
  const tweaked = element.getAttribute("style");
  return () => {
    // What the page has written there meanwhile is kept.
    if (element.getAttribute("style") !== tweaked) style.setProperty(property, ...before);
    else if (attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", attribute);
  };
}

/** Only an element with one run of text can have it replaced without losing its children. */
function soleText(element: Element): Text | undefined {
  if (isField(element)) return undefined;
  const runs = textNodes(element)
    .filter((node) => squash(node.data) !== "")
    .take(2)
    .toArray();
  return runs.length === 1 ? runs[0] : undefined;
}
