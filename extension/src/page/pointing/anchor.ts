// Names an element in a way that outlasts its document, so that a note finds it after a reload.
import { nameOf, roleOf } from "../core/aria";
import { fingerprintOf, keyOf, rowOf } from "../core/fingerprint";
import { clip } from "../core/text";
import { allElements, shadowRootOf } from "../core/tree";

/** As the host's `Note.Anchor` record. */
export interface Anchor {
  /** One selector for the document, and one more for each shadow root on the way. */
  path: string[];
  /** The element's fingerprint. Whatever the path leads to later must still have it. */
  key: string;
  tag: string;
  role: string;
  name: string;
  within?: string;
  /** Its frame's address without parameters; absent in the main frame. */
  frame?: string;
}

export function anchorOf(element: Element): Anchor {
  return {
    path: pathOf(element),
    key: keyOf(fingerprintOf(element)),
    tag: element.localName,
    role: roleOf(element) || element.localName,
    name: clip(nameOf(element), 80),
    within: clip(rowOf(element).join(" "), 60) || undefined,
    frame: thisFrame(),
  };
}

/** The element if it is still where it was. */
export function follow(anchor: Anchor): Element | undefined {
  let found: Element | null | undefined;
  let root: ParentNode | null = document;
  for (const selector of anchor.path) {
    found = root?.querySelector(selector);
    root = found ? shadowRootOf(found) : null;
  }
  return found && fits(anchor, found) ? found : undefined;
}

/** The element wherever it has moved to, unless another looks just like it. */
export function search(anchor: Anchor): Element | undefined {
  const inPlace = follow(anchor);
  if (inPlace || anchor.frame !== thisFrame()) return inPlace;
  const twins = allElements().filter((each) => fits(anchor, each));
  return twins.length === 1 ? twins[0] : undefined;
}

function fits(anchor: Anchor, element: Element): boolean {
  return (
    element.localName === anchor.tag &&
    anchor.frame === thisFrame() &&
    keyOf(fingerprintOf(element)) === anchor.key
  );
}

function thisFrame(): string | undefined {
  return window === top ? undefined : location.href.replace(/[?#].*/, "");
}

function pathOf(element: Element): string[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const steps: string[] = [];
  for (let each: Element | null = element; each; each = each.parentElement) {
    const id = each.getAttribute("id");
    if (id && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1) {
      steps.unshift(`#${CSS.escape(id)}`);
      break;
    }
    steps.unshift(stepTo(each));
    if (each === document.body) break;
  }
  return [...(root instanceof ShadowRoot ? pathOf(root.host) : []), steps.join(" > ")];
}

function stepTo(element: Element): string {
  const tag = CSS.escape(element.localName);
  const alike = [...(element.parentNode?.children ?? [])].filter(
    (each) => each.localName === element.localName,
  );
  return alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(element) + 1})` : tag;
}
