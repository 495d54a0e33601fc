// Locating by role, name, label, text and test id.
import { getAriaLabelledByElements } from "ivya/utils";
import { isControl, isShutOut, isVisible, isWidget, nameOf, roleOf, testIdOf } from "../core/aria";
import { rowOf } from "../core/fingerprint";

import { labelsFor } from "../core/name";
import { isSeen } from "../core/sight";
import { fold, textNodes } from "../core/text";
import { allElements, closest, contains, lineOf, parentOf } from "../core/tree";
import { queryAll } from "./css";

export interface Locator {
  role?: string;
  name?: string;
  label?: string;
  text?: string;
  testid?: string;
  within?: string;
  scope?: string;
}

/** "Subscribe" is `Inside` "Unsubscribe": enough to list it, never enough to press it. */
export enum Fit {
  None,
  Inside,
  Word,
  Exact,
}

export interface Found {
  element: Element;
  fit: Fit;
}

/** Everything that meets all the conditions, in document order. */
export function findAll(locator: Locator): Found[] {
  const { role, name, label, text, testid, within, scope } = locator;
  const byTextAlone = text !== undefined && !role && !name && !label && !testid;
  const tests: ((element: Element) => Fit)[] = [];
  if (role) tests.push((each) => (roleOf(each) === fold(role) ? Fit.Exact : Fit.None));
  if (testid) tests.push((each) => fitOf(testIdOf(each), testid));
  if (label)
    tests.push((each) => Math.max(Fit.None, ...labelsOf(each).map((one) => fitOf(one, label))));
  if (name) tests.push((each) => (role || isNameable(each) ? nameFit(each, name) : Fit.None));
  if (text) tests.push(textFit(text));
  if (scope) tests.push(insideOf(queryAll(scope)));
  const found: Found[] = [];
  for (const element of allElements()) {
    let fit = Fit.Exact;
    for (const test of tests) if (fit !== Fit.None) fit = Math.min(fit, test(element));
    if (fit !== Fit.None) found.push({ element, fit });
  }
  const innermost = text || name ? withoutWrappers(found) : found;
  const matches = byTextAlone ? asControls(innermost) : innermost;
  return within ? inRow(matches, within) : matches;
}

/** The controls whose whole name is this. */
export function findNamed(name: string): Found[] {
  const named = allElements().filter(
    (each) => isControl(each) && nameFit(each, name) === Fit.Exact,
  );
  return withoutWrappers(named.map((element) => ({ element, fit: Fit.Exact })));
}

/** The matches of the best rank: exact before partial, then visible, then within reach. */
export function best(found: Found[], reading: boolean): { rank: number; elements: Element[] } {
  const usable = found.filter(({ fit }) => reading || fit >= Fit.Word);
  const ranks = usable.map(({ element, fit }) => {
    const faces = [element, ...labelsFor(element)];
    if (!faces.some(isVisible)) return fit * 5;
    return fit * 5 + 1 + (isShutOut(element) ? 0 : 2) + (faces.some(isSeen) ? 1 : 0);
  });
  const rank = ranks.reduce((a, b) => Math.max(a, b), 0);
  return {
    rank,
    elements: usable.filter((_, i) => ranks[i] === rank).map(({ element }) => element),
  };
}

/** Controls that the caller may have meant, the most alike first. */
export function lookalikes(wanted: string, role?: string): Element[] {
  const pairs = letterPairs(wanted);
  return allElements()
    .filter((each) => isWidget(each) && isVisible(each))
    .slice(0, 500)
    .map((element) => {
      const shared = letterPairs(nameOf(element)).intersection(pairs).size / (pairs.size || 1);
      return { element, score: shared + (roleOf(element) === role ? 0.4 : 0) };
    })
    .filter(({ score }) => score >= 0.4)
    .sort((a, b) => b.score - a.score)
    .map(({ element }) => element);
}

/** A row with a cell that is the text beats one that only has it as a part. */
function inRow(found: Found[], text: string): Found[] {
  const fits = found.map(({ element }) => {
    const row = rowOf(element);
    return Math.max(...[...row, row.join(" "), nameOf(element)].map((piece) => fitOf(piece, text)));
  });
  const needed = fits.reduce((a, b) => Math.max(a, b), Fit.Word);
  return found.filter((_, i) => fits[i] === needed);
}

function insideOf(scopes: Element[]): (element: Element) => Fit {
  const set = new Set(scopes);
  return (element) => (closest(element, (each) => set.has(each)) ? Fit.Exact : Fit.None);
}

function letterPairs(text: string): Set<string> {
  const folded = fold(text);
  return new Set(Array.from({ length: folded.length - 1 }, (_, i) => folded.slice(i, i + 2)));
}

function fitOf(text: string, wanted: string): Fit {
  const whole = fold(text);
  const part = fold(wanted);
  let at = whole.indexOf(part);
  if (at < 0) return Fit.None;
  // A form's "Email *" and "Email:" are the label "Email".
  if (whole === part || whole.replace(/\s*[:*：]+\s*\*?$/, "") === part) return Fit.Exact;
  for (; at >= 0; at = whole.indexOf(part, at + 1)) {
    if (isBoundary(whole, at) && isBoundary(whole, at + part.length)) return Fit.Word;
  }
  return Fit.Inside;
}

/** Only scripts with letter case are taken to put spaces between words. */
function isBoundary(text: string, at: number): boolean {
  return at === 0 || !/^[\p{Ll}\d]{2}$/u.test(text.slice(at - 1, at + 1));
}

function isNameable(element: Element): boolean {
  return (
    element.matches("[role], [aria-label], [aria-labelledby], img, h1, h2, h3, h4, h5, h6") ||
    isControl(element)
  );
}

function nameFit(element: Element, wanted: string): Fit {
  const fit = fitOf(nameOf(element), wanted);
  if (fit !== Fit.None) return fit === Fit.Word && isBorrowed(element, wanted) ? Fit.Inside : fit;
  return Math.max(
    ...["placeholder", "title", "alt"].map((name) => {
      const text = element.getAttribute(name);
      return text ? fitOf(text, wanted) : Fit.None;
    }),
  );
}

/** The name of "Move to…" includes its submenu's, but pressing it does not press "Archive". */
function isBorrowed(element: Element, wanted: string): boolean {
  const owned = (element.getAttribute("aria-owns") ?? "")
    .split(/\s+/)
    .flatMap((id) => document.getElementById(id) ?? []);
  const inner = [
    ...(isWidget(element) ? allElements(element) : []),
    ...owned.flatMap((each) => [each, ...allElements(each)]),
  ];
  const own = fold(nameOf(element));
  return inner.some(
    (each) =>
      isWidget(each) && fold(nameOf(each)) !== own && fitOf(nameOf(each), wanted) >= Fit.Word,
  );
}

function labelsOf(element: Element): string[] {
  const labels = [
    ...labelsFor(element),
    ...(element.hasAttribute("aria-labelledby") ? (getAriaLabelledByElements(element) ?? []) : []),
  ];
  const texts = labels.map(wholeText);
  return [
    ...texts,
    ...(texts.length > 1 ? [texts.join(" ")] : []),
    element.getAttribute("aria-label") ?? "",
  ];
}

function wholeText(element: Element): string {
  return textNodes(element)
    .map((node) => node.data)
    .toArray()
    .join("");
}

/** Only the ancestors of a text node that holds the first letter are read, which keeps this linear. */
function textFit(wanted: string): (element: Element) => Fit {
  const part = fold(wanted);
  const holders = new Map<Element, Fit>();
  const tried = new Set<Element>();
  for (const node of textNodes(document.documentElement)) {
    const own = fold(node.data);
    const starts =
      own !== "" &&
      (own.includes(part) ||
        [...part].some((_, i) => i > 0 && own.endsWith(part.slice(0, i).trimEnd())));
    const parent = starts ? parentOf(node) : null;
    let fit = Fit.None;
    for (const each of parent ? lineOf(parent) : []) {
      if (tried.has(each)) break;
      tried.add(each);
      const text = textNodes(each)
        .map((one) => one.data)
        .take(200)
        .toArray();
      const here = Math.max(fitOf(text.join(""), wanted), fitOf(text.join(" "), wanted));
      fit = Math.max(here, Math.min(fit, Fit.Word), own.includes(part) ? Fit.Inside : Fit.None);
      holders.set(each, fit);
    }
  }
  return (element) =>
    element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type)
      ? fitOf(element.value, wanted)
      : (holders.get(element) ?? Fit.None);
}

/** Drops a match that only labels another, or holds one and fits no better. */
function withoutWrappers(found: Found[]): Found[] {
  const wrapped = new Map<Element, Fit>();
  for (const { element, fit } of found) {
    for (const above of lineOf(element).drop(1)) {
      if ((wrapped.get(above) ?? Fit.None) >= fit) break;
      wrapped.set(above, fit);
    }
  }
  const labels = new Set<Element>(found.flatMap(({ element }) => labelsFor(element)));
  return found.filter(
    ({ element, fit }) => (wrapped.get(element) ?? Fit.None) < fit && !labels.has(element),
  );
}

/** Text inside a control stands for the control. */
function asControls(found: Found[]): Found[] {
  const controls = new Map<Element, Fit>();
  for (const { element, fit } of found) {
    const widget = closest(element, isWidget);
    const control =
      widget && !widget.matches("[contenteditable], [role=listbox]") && contains(widget, element)
        ? widget
        : element;
    controls.set(control, Math.max(fit, controls.get(control) ?? Fit.None));
  }
  return [...controls].map(([element, fit]) => ({ element, fit }));
}
