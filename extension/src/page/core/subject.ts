// What a lone button is about: the heading of the card or view that holds it.
import { isField } from "./aria";
import { squash } from "./text";
import { lineOf } from "./tree";

const MAX_CLIMB = 5;
const MAX_CHILDREN = 30;

export interface Subject {
  heading: string /** Set for a whole view, whose heading also changes while it stays the same view. */;
  address?: string /** How many actions had been taken when this was seen. */;
  actions: number;
}

let actions = 0;

/** Whatever changes from here on may be what the caller wanted. */
export function noteAction(): void {
  actions++;
}

export function subjectOf(element: Element): Subject | undefined {
  if (isField(element) || element.hasAttribute("href")) return undefined;
  for (const each of lineOf(element).drop(1).take(MAX_CLIMB)) {
    const heading = headingOf(each);
    if (!heading) continue;
    const address = each.matches("body, main") ? location.href : undefined;
    return { heading: squash(heading.textContent).replace(/\s*\(\d+\)$/, ""), address, actions };
  }
  return undefined;
}

/** The new heading, if the page has turned to something else by itself. */
export function turnedTo(was: Subject | undefined, element: Element): string | undefined {
  const now = was?.actions === actions ? subjectOf(element) : undefined;
  return now && was && now.heading !== was.heading && was.address !== location.href
    ? now.heading
    : undefined;
}

/** Among its own first children. A query would search all that it holds. */
function headingOf(holder: Element): Element | undefined {
  for (const child of Iterator.from(holder.children).take(MAX_CHILDREN)) {
    const heading =
      child.localName === "header" ? headingOf(child) : /^h[1-4]$/.test(child.localName) && child;
    if (heading) return heading;
  }
  return undefined;
}
