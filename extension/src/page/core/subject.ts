// What a lone button is about: the heading of the card or view that holds it.
import { isField } from "./aria";
import { squash } from "./text";
import { lineOf } from "./tree";

const HEADING = ":scope > :is(h1, h2, h3, h4), :scope > header > :is(h1, h2, h3, h4)";
const MAX_CLIMB = 5;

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
    const heading = each.childElementCount < 30 && each.querySelector(HEADING);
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
