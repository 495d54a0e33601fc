// CSS that pierces shadow roots.
import { never } from "../core/refusal";
import { allElements, hasShadowTrees } from "../core/tree";

export function isValidCss(selector: string): boolean {
  try {
    new DocumentFragment().querySelector(selector.replaceAll(">>>", " "));
    return true;
  } catch {
    return false;
  }
}

/** Matches in document order. A descendant combinator may cross into a shadow tree. */
export function queryAll(selector: string, scope: ParentNode = document): Element[] {
  if (!isValidCss(selector))
    throw never("invalid_selector", `${JSON.stringify(selector)} is not a valid CSS selector.`);
  const css = selector.replaceAll(">>>", " ");
  if (!hasShadowTrees(scope)) return [...scope.querySelectorAll(css)];
  const light = new Set(scope.querySelectorAll(css));
  const chains = split(css, /,/).map((one) =>
    split(one.replace(/\s*([>+~])\s*(?![^[]*\])/g, "$1"), /\s/),
  );
  const home = scope instanceof Element ? scope.getRootNode() : scope;
  return allElements(scope).filter((each) =>
    each.getRootNode() === home
      ? light.has(each)
      : chains.some((chain) => matchesAcross(each, chain)),
  );
}

/** Whether the end of the chain matches within the element's tree, and the rest above its host. */
function matchesAcross(element: Element, chain: string[]): boolean {
  if (element.matches(chain.join(" "))) return true;
  for (let cut = chain.length - 1; cut > 0 && element.matches(chain.slice(cut).join(" ")); cut--) {
    for (let above = hostOf(element); above; above = above.parentElement ?? hostOf(above)) {
      if (matchesAcross(above, chain.slice(0, cut))) return true;
    }
  }
  return false;
}

function hostOf(element: Element): Element | null {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root.host : null;
}

/** Splits at separators that stand outside brackets, strings and escapes. */
function split(css: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of css.matchAll(
    /\\[0-9a-f]{1,6} ?|\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gis,
  )) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (depth === 0 && token.length === 1 && separator.test(token)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.filter((part) => part.trim() !== "");
}
