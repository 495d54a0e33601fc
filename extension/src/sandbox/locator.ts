// Playwright's locators, as chains of steps that the page bundle follows.
import { type Options, only, type Pattern, show } from "./arguments";
import { ask, type Chain, fieldActions, pointerActions, reads } from "./chain";
import { shaped } from "./shape";

interface Locator {
  _chain: Chain;
  first(): Locator;
  contentFrame(): object;
}

const ROLE_STATES = "checked disabled expanded includeHidden level pressed selected".split(" ");

export function finders(chain: Chain) {
  const find = (method: string, args: unknown[], ...steps: object[]) =>
    locator(extend(chain, method, args, steps));
  const byText = (method: string, step: object) => (text: Pattern, options?: Options) =>
    find(method, [text, options], { ...step, match: textMatch(text, only(options, "exact")) });
  const bySelector = (selector: string | Locator, options?: Options): Locator => {
    const steps =
      typeof selector === "object" && selector?._chain
        ? selector._chain.steps
        : [{ by: "selector", value: String(selector) }];
    return find("locator", [selector, options], ...steps, ...filterSteps(options));
  };
  return {
    locator: bySelector,
    getByRole: (role: string, options?: Options) => {
      const { name, exact, ...states } = only(options, "name", "exact", ...ROLE_STATES);
      const match = options && "name" in options ? textMatch(name, { exact }) : undefined;
      return find("getByRole", [role, options], { by: "role", role, name: match, states });
    },
    getByText: byText("getByText", { by: "text" }),
    getByLabel: byText("getByLabel", { by: "label" }),
    getByPlaceholder: byText("getByPlaceholder", { by: "attribute", name: "placeholder" }),
    getByAltText: byText("getByAltText", { by: "attribute", name: "alt" }),
    getByTitle: byText("getByTitle", { by: "attribute", name: "title" }),
    getByTestId: (id: Pattern) =>
      find("getByTestId", [id], { by: "testid", match: textMatch(id, { exact: true }) }),
    frameLocator: (selector: string) => bySelector(selector).contentFrame(),
  };
}

export function methodsOf(chain: Chain) {
  // Pinned to their elements, so that removing one does not shift the others onto wrong rows.
  const all = () =>
    ask(chain, "all").refs.map((root, i) =>
      locator({ root, steps: [], source: `${chain.source}.all()[${i}]` }),
    );
  return { ...pointerActions(chain), ...fieldActions(chain), ...reads(chain), all };
}

function locator(chain: Chain): Locator {
  const nth = (method: string, args: unknown[], index: number) => {
    if (!Number.isInteger(index))
      throw new TypeError(`nth() needs a whole number, not ${show(index)}.`);
    return locator(extend(chain, method, args, [{ by: "nth", index }]));
  };
  const now = {
    _chain: chain,
    ...finders(chain),
    first: () => nth("first", [], 0),
    last: () => nth("last", [], -1),
    nth: (index: number) => nth("nth", [index], index),
    filter: (options?: Options) =>
      locator(extend(chain, "filter", [options], filterSteps(options))),
    contentFrame: () =>
      shaped("frameLocator", finders(extend(chain, "contentFrame", [], [{ by: "frame" }]))),
    toJSON: () => chain.source,
  };
  return shaped("locator", now, methodsOf(chain));
}

function extend(chain: Chain, method: string, args: unknown[], steps: object[]): Chain {
  const written = args.map((arg) => (arg instanceof RegExp ? String(arg) : JSON.stringify(arg)));
  return {
    ...chain,
    steps: [...chain.steps, ...steps],
    source: `${chain.source}.${method}(${written.filter(Boolean).join(", ")})`,
  };
}

function textMatch(text: unknown, options: Options = {}): object {
  if (text instanceof RegExp) return { source: text.source, flags: text.flags };
  if (typeof text !== "string" || text.trim() === "")
    throw new TypeError(`Expected text or a RegExp to match, not ${JSON.stringify(text)}.`);
  return { text, exact: options.exact };
}

function filterSteps(options?: Options): object[] {
  return Object.entries(only(options, "hasText", "hasNotText", "has", "hasNot", "visible")).map(
    ([by, value]) => {
      if (by === "visible") return { by, value };
      return by.endsWith("Text")
        ? { by, match: textMatch(value) }
        : { by, steps: (value as Locator)._chain.steps };
    },
  );
}
