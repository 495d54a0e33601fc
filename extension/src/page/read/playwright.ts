// Answers the questions that `run-code` asks about a locator.
import { checkedOf, isDisabled, isSecret, isVisible } from "../core/aria";
import { describe, phrase } from "../core/describe";
import { frameIdOf } from "../core/handed";
import { type Handle, refOf, resolveRef } from "../core/refs";
import { never, notYet } from "../core/refusal";
import { MASK } from "../core/value";
import { query } from "./playwright-query";
import type { Step } from "./playwright-selector";

interface Question {
  /** An element from `all()`, at which the steps start. */
  root?: Handle;
  steps: Step[];
  /** The locator as the script wrote it. */
  source: string;
  ask: string;
  name?: string;
}

const READS: Record<string, (element: Element, name: string) => unknown> = {
  textContent: (element) => (isSecret(element) ? MASK : element.textContent),
  innerText: (element) =>
    element instanceof HTMLElement && !isSecret(element)
      ? element.innerText
      : READS.textContent?.(element, ""),
  attribute: (element, name) =>
    name.toLowerCase() === "value" && isSecret(element) ? MASK : element.getAttribute(name),
  enabled: (element) => !isDisabled(element),
  editable: (element) =>
    !isDisabled(element) && !element.matches('[readonly], [aria-readonly="true"]'),
  checked: (element) => {
    const checked = checkedOf(
      element instanceof HTMLLabelElement ? (element.control ?? element) : element,
    );
    if (checked === undefined)
      throw never("not_checkable", `The ${phrase(element)} cannot be checked.`);
    return checked === true;
  },
  frame: (element) => {
    const id = frameIdOf(element);
    if (!id) throw notYet("not_found", `The ${phrase(element)} holds no frame.`);
    return id;
  },
};

export function askLocator(question: Question): { value?: unknown; refs?: number[] } {
  const { ask, name = "" } = question;
  const start = question.root ? resolveRef(question.root, ask !== "target").element : document;
  // Counting and acting go by the same matches, or `nth(i)` would press another than it read.
  const found = query([start], question.steps, true);
  if (ask === "count") return { value: found.length };
  if (ask === "all") return { refs: found.map((element) => refOf(element)) };
  if (ask === "each") return { value: found.map((element) => READS[name]?.(element, "")) };
  const [element] = strictly(found, question);
  const state = element ? (isVisible(element) ? "visible" : "hidden") : "detached";
  if (ask === "visible") return { value: state === "visible" };
  if (ask === "state") return awaitState(state, question);
  if (!element) throw miss(start, question);
  return ask === "target" || ask === "ref"
    ? { refs: [refOf(element)] }
    : { value: READS[ask]?.(element, name) };
}

function strictly(found: Element[], { source }: Question): Element[] {
  if (found.length <= 1) return found;
  throw never(
    "selector_ambiguous",
    `${source} matches ${found.length} elements. Narrow it, or add first() or nth().`,
    {
      details: { matches_n: found.length },
      candidates: found.slice(0, 5).map(describe),
    },
  );
}

function awaitState(state: string, { name, source }: Question): object {
  const reached = name === state || name === (state === "detached" ? "hidden" : "attached");
  if (reached) return {};
  throw notYet(
    state === "detached" ? "selector_not_found" : "not_visible",
    `${source} is ${state}, and not ${name}.`,
  );
}

function miss(start: Element | Document, { steps, source }: Question) {
  const near = query([start], steps, false);
  return notYet(
    "selector_not_found",
    `Nothing matches ${source}${near.length > 0 ? ", except inside a longer word" : ""}.`,
    {
      details: { matches_n: 0 },
      candidates: near.slice(0, 5).map(describe),
    },
  );
}
