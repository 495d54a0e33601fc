// The accessible name, but of the text that can be seen: hidden words name only what has no others.
import { lookOf } from "./look";
import { seenText } from "./seen-text";
import { isSeen, type Sight, sightFromInside } from "./sight";
import { clip, squash } from "./text";

/** Enough for a card that is one link. */
export const LONGEST_NAME = 300;
export const SHORT_NAME = 80;

const NESTED_LISTS = '[role="group"], [role="menu"], [role="listbox"]';
const BUTTON_INPUTS: Record<string, string> = { submit: "Submit", reset: "Reset", button: "" };
const WORDS = /[\p{L}\p{N}]/u;

type Labels = Map<Element, HTMLLabelElement[]>;

let labelsByRoot: Map<Node, Labels> | undefined;

/** Indexes labels for the synchronous part of `work`. An element's `labels` searches the whole page. */
export function withLabels<T>(work: () => T): T {
  const outer = labelsByRoot;
  labelsByRoot ??= new Map();
  try {
    return work();
  } finally {
    labelsByRoot = outer;
  }
}

export function labelsFor(element: Element): HTMLLabelElement[] {
  return "labels" in element ? labelsInTree(element) : [];
}

/** The field inside a component has the component's labels. */
function labelsInTree(element: Element): HTMLLabelElement[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  let index = labelsByRoot?.get(root);
  if (!index) {
    index = Map.groupBy(root.querySelectorAll("label"), (label) => label.control ?? label);
    labelsByRoot?.set(root, index);
  }
  return index.get(element) ?? (root instanceof ShadowRoot ? labelsInTree(root.host) : []);
}

/** The name that its author gave it, as opposed to one that comes from its content. */
export function givenName(element: Element): string {
  return labelledBy(element) || attribute(element, "aria-label") || nativeName(element);
}

function labelledBy(element: Element): string {
  const ids = element.getAttribute("aria-labelledby");
  if (!ids) return "";
  const root = element.getRootNode() as Partial<Document>;
  const all = ids.split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
  const seen = all.filter(isSeen);
  // A control's own words are better than hidden ones.
  if (
    seen.length === 0 &&
    element.matches("a, button") &&
    isSeen(element) &&
    WORDS.test(seenWords(element, SHORT_NAME))
  )
    return "";
  const texts = (seen.length > 0 ? seen : all).map(
    (each) =>
      attribute(each, "aria-label") ||
      contentName(each, seen.length > 0 ? LONGEST_NAME : SHORT_NAME),
  );
  return squash(texts.join(" "));
}

function nativeName(element: Element): string {
  if (element instanceof HTMLInputElement) {
    const fallback = BUTTON_INPUTS[element.type];
    if (fallback !== undefined) return squash(element.value) || fallback;
    if (element.type === "image") return attribute(element, "alt");
  }
  if (element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement)
    return squash(element.label);
  switch (element.localName) {
    case "img":
    case "area":
      return attribute(element, "alt");
    case "svg":
      return squash(element.querySelector(":scope > title")?.textContent ?? "");
    case "fieldset":
    case "table":
    case "figure": {
      const caption = element.querySelector(":scope > :is(legend, caption, figcaption)");
      return caption && isSeen(caption) ? contentName(caption, LONGEST_NAME) : "";
    }
    default: {
      const labels = labelsFor(element);
      const seen = labels.length > 1 ? labels.filter(isSeen) : [];
      return squash(
        (seen.length > 0 ? seen : labels)
          .map((label) => contentName(label, LONGEST_NAME))
          .join(" "),
      );
    }
  }
}

/** An icon's words are meant for screen readers, and are all that names it. */
export function contentName(element: Element, length: number): string {
  if (!element.hasChildNodes() && !element.localName.includes("-")) return generatedText(element);
  const seen = seenWords(element, length);
  if (WORDS.test(seen)) return seen;
  return (
    spokenName(element, SHORT_NAME) ||
    attribute(element, "title") ||
    generatedText(element) ||
    read(sightFromInside(element), SHORT_NAME, () => undefined)
  );
}

/** With the words that only a screen reader says, as in "Delete" and an unseen "invoice 42". */
function spokenName(element: Element, length: number): string {
  const undisplayed = (each: Element) => lookOf(each).invisible && !lookOf(element).invisible;
  const sight: Sight = { ...sightFromInside(element), overlooks: "layout" };
  return read(sight, length, (each) =>
    undisplayed(each)
      ? ""
      : (standIn(each) ??
        (each.hasChildNodes() ? undefined : (each.getAttribute("title") ?? undefined))),
  );
}

function seenWords(element: Element, length: number): string {
  return read(sightFromInside(element), length, standIn);
}

function read(
  sight: Sight,
  limit: number,
  standIn: (element: Element) => string | undefined,
): string {
  return clip(squash(seenText(sight, { limit, standIn })), limit);
}

/** The value of a field inside is left out: it changes, and may be a secret. */
function standIn(element: Element): string | undefined {
  if (element.localName === "svg" && element.getAttribute("aria-hidden") !== "true")
    return givenName(element) || undefined;
  if (!element.hasAttributes()) return undefined;
  if (
    element.matches(
      `[aria-hidden="true" i], input, textarea, select, [contenteditable], ${NESTED_LISTS}`,
    )
  )
    return "";
  return (
    attribute(element, "aria-label") ||
    (element.localName === "img" ? attribute(element, "alt") : undefined)
  );
}

function generatedText(element: Element): string {
  const texts = ["::before", "::after"].map(
    (pseudo) => /^"([^"\\]*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? "",
  );
  return clip(squash(texts.join(" ")), SHORT_NAME);
}

export function attribute(element: Element, name: string): string {
  const value = element.getAttribute(name);
  return value ? squash(value) : "";
}
