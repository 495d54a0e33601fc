// What `wait` and `assert` look at, and the events that tell them to look again.
import { isSecret, isVisible } from "../core/aria";
import { withLooks } from "../core/look";
import { isSeen } from "../core/sight";
import { noteAction } from "../core/subject";
import { fold, renderedText, squash } from "../core/text";
import { nextTask } from "../core/time";
import { allElements, shadowRootOf } from "../core/tree";
import { liveValue } from "../core/value";
import { matchesOf, onTarget, type Query } from "../locate/resolve";

export const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
const MAX_TEXT = 1_000_000;

export function settle(): Promise<void> {
  noteAction();
  return nextTask();
}

export function tally(query: Query) {
  const all = matchesOf(query);
  const matches = query.nth === undefined ? all : all.slice(query.nth, query.nth + 1);
  return {
    count: matches.length,
    visible: withLooks(() => matches.filter(isShown).length),
    parsed: document.readyState !== "loading",
  };
}

/** A styled field is often transparent, with its look drawn around it. */
function isShown(element: Element): boolean {
  return isVisible(element) && (element.matches("input, select, option, area") || isSeen(element));
}

export function hasText({ text }: { text: string }) {
  const wanted = squash(text);
  const root = document.body ?? document.documentElement;
  // `innerText` is fast and knows what is rendered, but stops at shadow roots.
  const rendered =
    root !== null &&
    isVisible(root) &&
    (squash(root.innerText ?? "").includes(wanted) ||
      allElements(root).some(
        (each) =>
          shadowRootOf(each) !== null &&
          each.getRootNode() === document &&
          each.checkVisibility() &&
          renderedText(each, MAX_TEXT).includes(wanted),
      ));
  // It also counts text that is transparent or off the page, such as a notice that waits its turn.
  const bare = (words: string) => fold(words).replaceAll(" ", "");
  const found = rendered && bare(renderedText(root, Infinity)).includes(bare(text));
  return {
    count: Number(found),
    visible: Number(found),
    parsed: document.readyState !== "loading",
  };
}

export const contentOf = onTarget((element) => ({
  text: isVisible(element) ? renderedText(element, MAX_TEXT) : "",
  value: liveValue(element),
  secret: isSecret(element),
}));

/** Resolves true at the next change of the document. The time limit covers shadow trees and styles. */
export function nextChange({ withinMs }: { withinMs: number }): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (changed: boolean) => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(changed);
    };
    const observer = new MutationObserver(() => end(true));
    const timer = setTimeout(() => end(false), withinMs);
    observer.observe(document, EVERYTHING);
  });
}

export async function quiet({
  forMs,
  withinMs,
}: {
  forMs: number;
  withinMs: number;
}): Promise<void> {
  const end = performance.now() + withinMs;
  while ((await nextChange({ withinMs: forMs })) && performance.now() < end);
}

/** Waits for the document to be parsed, then up to `patienceMs` for its images and the like. */
export async function loaded({ patienceMs }: { patienceMs: number }) {
  const changed = () =>
    new Promise((resolve) =>
      document.addEventListener("readystatechange", resolve, { once: true }),
    );
  if (document.readyState === "loading") await changed();
  if (document.readyState === "interactive") {
    await Promise.race([changed(), new Promise((resolve) => setTimeout(resolve, patienceMs))]);
  }
  await nextTask();
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    title: document.title,
    status: entry?.responseStatus || undefined,
    complete: document.readyState === "complete",
    failed: location.protocol === "chrome-error:",
  };
}
