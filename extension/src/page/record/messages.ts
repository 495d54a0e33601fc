// Notices the words by which a page says that something worked, which become a replay's checks.
import { isVisible } from "../core/aria";
import { signal } from "../core/message";
import { squash } from "../core/text";

const LIVE = "[role=status], [role=alert], [aria-live]:not([aria-live=off]), output";
const DATA =
  "tr, li, [role=row], [role=listitem], [role=option], [contenteditable], textarea, script, style, time";
const MAX_MESSAGE = 120;

/** Returns the function to call at each new action. */
export function watchMessages(ended: AbortSignal): () => void {
  let changed = new Set<Element>();
  const observer = new MutationObserver((records) => {
    const elements = new Set(records.flatMap(changedBy));
    for (const element of elements) changed.add(element);
    const live = [...elements].flatMap(
      (element) => element.closest(LIVE) ?? element.querySelector(LIVE) ?? [],
    );
    if (live.length > 0) announce(live.at(-1), true);
    else if (changed.size === 1)
      announce(
        [...changed].find((only) => only.childElementCount === 0 && !only.closest(DATA)),
        false,
      );
    // One changed text is a message; more is content, which will differ at the next run.
    else if (elements.size > 0) signal("recordedMessage", { text: "", live: false });
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  ended.addEventListener("abort", () => observer.disconnect());
  announce(
    [...document.querySelectorAll(LIVE)].findLast((each) => textOf(each) !== ""),
    true,
  );
  return () => {
    changed = new Set();
  };
}

function changedBy(record: MutationRecord): Element[] {
  const nodes = record.type === "characterData" ? [record.target] : [...record.addedNodes];
  return nodes.flatMap((node) => (node instanceof Element ? node : (node.parentElement ?? [])));
}

function announce(element: Element | undefined, live: boolean): void {
  const text = element ? textOf(element) : "";
  if (text !== "" && text.length <= MAX_MESSAGE) signal("recordedMessage", { text, live });
}

/** The first line alone, since a toast's buttons follow its words. */
function textOf(element: Element): string {
  if (!(element instanceof HTMLElement) || !isVisible(element)) return "";
  return squash(element.innerText.trim().split("\n")[0] ?? "");
}
