// From a target to one element, or to a refusal that lists what the caller may have meant.

import { isVisible } from "../core/aria";
import { describe, identify } from "../core/describe";
import { forgetRows } from "../core/fingerprint";
import { withLooks } from "../core/look";
import { type Handle, type MatchLevel, resolveRef } from "../core/refs";
import { never, notYet, type Refusal } from "../core/refusal";
import { isValidCss, queryAll } from "./css";
import { best, findAll, findNamed, type Locator, lookalikes } from "./semantic";

/** As the host's `Targets.Query`. */
export interface Query {
  ref?: Handle;
  word?: string;
  by?: "name";
  locator?: Locator;
  nth?: number;
  reading: boolean;
}

export interface Resolved {
  element: Element;
  count: number;
  level: MatchLevel;
}

const MAX_CANDIDATES = 5;

/** Wraps a function on an element as an entry point for the host's `Targets`. */
export function onTarget<A, R>(act: (element: Element, args: A, query: Query) => R) {
  return async ({ target, args }: { target: Query; args: A }) => {
    const { element, count, level } = resolve(target);
    const match = { ...identify(element), count, level };
    return { match, value: (await act(element, args, target)) ?? {} };
  };
}

export const locate = onTarget(() => ({}));

export function resolve(query: Query): Resolved {
  forgetRows();
  if (query.ref) return { ...resolveRef(query.ref, query.reading), count: 1 };
  const css = cssMatches(query);
  const elements = css.length > 0 ? css : semanticMatches(query).elements;
  const count = elements.length;
  if (count === 0) throw miss(query);
  const details = { matches_n: count };
  if (count > 1 && query.nth === undefined && !query.reading) {
    const candidates = elements.slice(0, MAX_CANDIDATES).map(describe);
    const code = query.locator ? "semantic_ambiguous" : "selector_ambiguous";
    // One of them may be about to show, as the option of a list that is opening.
    throw (elements.some(isVisible) ? never : notYet)(
      code,
      `${count} elements match. Use one's ref, or --nth.`,
      { details, candidates },
    );
  }
  const element = elements[query.nth ?? 0];
  if (!element)
    throw notYet("selector_nth_out_of_range", `--nth counts from 0, and ${count} match.`, {
      details,
    });
  return { element, count, level: "exact" };
}

/** Everything that the target could mean, without choosing. */
export function matchesOf(query: Query): Element[] {
  if (query.ref) return [resolveRef(query.ref, true).element];
  const css = cssMatches(query);
  return css.length > 0 ? css : semanticMatches(query).elements;
}

export function matchesCss(query: Query): boolean {
  return cssMatches(query).length > 0;
}

export function survey(query: Query) {
  const { rank, elements } = semanticMatches(query);
  return { rank, count: elements.length, best: elements.slice(0, MAX_CANDIDATES).map(describe) };
}

function cssMatches({ word, by }: Query): Element[] {
  if (word === undefined || by === "name" || !isValidCss(word)) return [];
  const matches = queryAll(word);
  // "Search" and "Menu" are also tags, but written like this they mean the control.
  const readsAsName =
    matches.length > 0 &&
    /^[A-Z][a-z]+( [A-Za-z]+)*$/.test(word) &&
    withLooks(() => findNamed(word)).length > 0;
  return readsAsName ? [] : matches;
}

function semanticMatches({ word, locator, reading }: Query) {
  return withLooks(() => best(locator ? findAll(locator) : findNamed(word ?? ""), reading));
}

function miss({ word = "", locator }: Query): Refusal {
  const wanted = locator
    ? (locator.name ?? locator.label ?? locator.text ?? locator.testid ?? "")
    : word;
  const candidates = withLooks(() => lookalikes(wanted, locator?.role))
    .slice(0, MAX_CANDIDATES)
    .map(describe);
  const extras = { candidates, details: { matches_n: 0 }, hint: ["state"] };
  if (locator)
    return notYet("semantic_not_found", `Nothing matches ${JSON.stringify(locator)}.`, extras);
  if (!isValidCss(word) && (word.trim() === "" || /[[\]#>=(:]/.test(word))) {
    return never(
      "invalid_selector",
      `${JSON.stringify(word)} is neither valid CSS nor the name of a control.`,
      { candidates },
    );
  }
  return notYet(
    "selector_not_found",
    `Nothing matches ${JSON.stringify(word)}, as CSS or as the name of a control.`,
    extras,
  );
}
