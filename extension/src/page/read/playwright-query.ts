// Finds the elements of a Playwright locator.
import { checkedOf, isDisabled, isVisible, nameOf, roleOf, testIdOf } from "../core/aria";
import { labelsFor } from "../core/name";
import { never } from "../core/refusal";
import { fold, squash, textNodes } from "../core/text";
import { allElements, closest, parentOf } from "../core/tree";
import { queryAll } from "../locate/css";
import { parseSelector, type Step, type TextMatch } from "./playwright-selector";

type Scope = Element | Document;
type Test = (text: string) => boolean;

/** With `wholeWords`, "Subscribe" does not find "Unsubscribe", as it would in Playwright. */
export function query(scopes: Scope[], steps: Step[], wholeWords: boolean): Element[] {
  return steps
    .flatMap((step) => (step.by === "selector" ? parseSelector(step.value) : [step]))
    .reduce((found, step) => apply(found, step, wholeWords), scopes)
    .filter((each) => each instanceof Element);
}

function apply(scopes: Scope[], step: Step, wholeWords: boolean): Scope[] {
  const keep = (test: (each: Element) => boolean) =>
    scopes.filter((each) => each instanceof Element && test(each));
  switch (step.by) {
    case "nth":
      return [scopes.at(step.index) ?? []].flat();
    case "visible":
      return keep((each) => isVisible(each) === step.value);
    case "has":
      return keep((each) => query([each], step.steps, wholeWords).length > 0);
    case "hasNot":
      return keep((each) => query([each], step.steps, false).length === 0);
    case "hasText": {
      const test = testOf(step.match, wholeWords);
      return keep((each) => hasText(each, test));
    }
    case "hasNotText": {
      const test = testOf(step.match, false);
      return keep((each) => !hasText(each, test));
    }
    default:
      return [...new Set(scopes.flatMap((scope) => search(scope, step, wholeWords)))];
  }
}

function search(scope: Scope, step: Step, wholeWords: boolean): Element[] {
  if (step.by === "css") return queryAll(step.value.replace(/^>/, ":scope >"), scope);
  if (step.by === "xpath") return byXPath(scope, step.value);
  if (step.by === "role") return allElements(scope).filter(roleTest(step, wholeWords));
  if (!("match" in step)) return [];
  const test = testOf(step.match, wholeWords);
  if (step.by === "text") return byText(scope, test);
  return allElements(scope).filter((each) => {
    if (step.by === "label") return isLabelled(each) && test(nameOf(each));
    const value = step.by === "attribute" ? each.getAttribute(step.name) : testIdOf(each);
    return !!value && test(value);
  });
}

function roleTest({ role, name, states }: Step & { by: "role" }, wholeWords: boolean) {
  const named = name && testOf(name, wholeWords);
  const { includeHidden, ...wanted } = states;
  const isExposed = (element: Element) =>
    element.checkVisibility({ visibilityProperty: true }) || isVisible(element)
      ? !closest(element, (each) => each.ariaHidden === "true")
      : false;
  return (element: Element) =>
    roleOf(element) === role &&
    (includeHidden === true || isExposed(element)) &&
    Object.entries(wanted).every(([state, value]) => stateOf(element, state) === value) &&
    (!named || named(nameOf(element)));
}

function stateOf(element: Element, state: string): unknown {
  if (state === "checked") return checkedOf(element);
  if (state === "disabled") return isDisabled(element);
  if (state === "level") return Number(element.ariaLevel ?? element.localName.slice(1));
  if (state === "selected" && element instanceof HTMLOptionElement) return element.selected;
  return element.getAttribute(`aria-${state}`) === "true";
}

function isLabelled(element: Element): boolean {
  return labelsFor(element).length > 0 || element.matches("[aria-label], [aria-labelledby]");
}

/** The innermost elements that hold the text. */
function byText(scope: Scope, test: Test): Element[] {
  const holders = allElements(scope).filter(
    (each) => !each.closest("head, script, style, noscript") && hasText(each, test),
  );
  const wrappers = new Set(holders.map(parentOf));
  return holders.filter((each) => !wrappers.has(each));
}

/** Neighbouring cells have no space between them in the source, and do on the screen. */
function hasText(element: Element, test: Test): boolean {
  if (element instanceof HTMLInputElement)
    return /^(button|submit)$/.test(element.type) && test(element.value);
  const pieces = textNodes(element)
    .map((node) => node.data)
    .toArray();
  return test(pieces.join("")) || (pieces.length > 1 && test(pieces.join(" ")));
}

function testOf(match: TextMatch, wholeWords: boolean): Test {
  if ("source" in match) {
    const pattern = new RegExp(match.source, match.flags.replace(/[gy]/g, ""));
    return (text) => pattern.test(squash(text));
  }
  if (match.exact) return (text) => squash(text) === squash(match.text);
  const part = fold(match.text);
  if (!wholeWords) return (text) => fold(text).includes(part);
  const edge = "(?:(?<![\\p{Ll}\\d])|(?![\\p{Ll}\\d]))";
  const words = new RegExp(edge + part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + edge, "u");
  return (text) => words.test(fold(text));
}

function byXPath(scope: Scope, path: string): Element[] {
  const relative = scope instanceof Element && path.startsWith("/") ? `.${path}` : path;
  try {
    const found = document.evaluate(relative, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i)).filter(
      (node) => node instanceof Element,
    );
  } catch {
    throw never("invalid_selector", `${JSON.stringify(path)} is not an XPath for elements.`);
  }
}
