// Playwright's `page`, in terms of commands. It follows runtime.js in one script.

function textMatch(text, options = {}) {
  if (text instanceof RegExp) return { source: text.source, flags: text.flags };
  if (typeof text !== "string" || text.trim() === "")
    throw new TypeError(`Expected text or a RegExp to match, not ${JSON.stringify(text)}.`);
  return { text, exact: options.exact };
}

function filterSteps(options = {}) {
  only(options, "hasText", "hasNotText", "has", "hasNot", "visible");
  return Object.entries(options).map(([by, value]) => {
    if (by === "visible") return { by, value };
    return by.endsWith("Text")
      ? { by, match: textMatch(value) }
      : { by, steps: value._chain.steps };
  });
}

/** A chain is the steps of a locator, the ref that they start from, and how the script wrote it. */
function extend(chain, method, args, ...steps) {
  const written = args.map((arg) => (arg instanceof RegExp ? String(arg) : JSON.stringify(arg)));
  return {
    ...chain,
    steps: [...chain.steps, ...steps],
    source: `${chain.source}.${method}(${written.filter(Boolean).join(", ")})`,
  };
}

function finders(chain) {
  const by = (method, stepsOf) => ({
    [method]: (...args) => locator(extend(chain, method, args, ...[stepsOf(...args)].flat())),
  });
  const byText = (method, step) =>
    by(method, (text, options) => ({ ...step, match: textMatch(text, only(options, "exact")) }));
  return {
    ...by("locator", (selector, options) => [
      ...(selector?._chain?.steps ?? [{ by: "selector", value: String(selector) }]),
      ...filterSteps(options),
    ]),
    ...by("getByRole", (role, options = {}) => {
      const { name, exact, ...states } = only(
        options,
        "name",
        "exact",
        "checked",
        "disabled",
        "expanded",
        "includeHidden",
        "level",
        "pressed",
        "selected",
      );
      return {
        by: "role",
        role,
        name: "name" in options ? textMatch(name, { exact }) : undefined,
        states,
      };
    }),
    ...byText("getByText", { by: "text" }),
    ...byText("getByLabel", { by: "label" }),
    ...byText("getByPlaceholder", { by: "attribute", name: "placeholder" }),
    ...byText("getByAltText", { by: "attribute", name: "alt" }),
    ...byText("getByTitle", { by: "attribute", name: "title" }),
    ...by("getByTestId", (id) => ({ by: "testid", match: textMatch(id, { exact: true }) })),
    frameLocator: (selector) => finders(chain).locator(selector).contentFrame(),
  };
}

function ask(chain, what, options, name) {
  const question = JSON.stringify({ ...chain, ask: what, name });
  return run("locator", { question, timeout: timeoutOf(options) });
}

let defaultTimeout;

/** In Playwright, 0 means no limit. The script's own deadline still holds. */
function timeoutOf(options) {
  const timeout = options?.timeout ?? defaultTimeout;
  return timeout === 0 ? 999_999_999 : timeout && Math.round(timeout);
}

/** Runs a command on the locator's one element, found again if the page redraws it meanwhile. */
function act(chain, command, args, options, how = "target") {
  for (let tries = 1; ; tries++) {
    const [target] = ask(chain, how, options).refs;
    try {
      return run(command, { target, timeout: timeoutOf(options), ...args });
    } catch (error) {
      if (error.code !== "stale_ref" || error.effect === "unknown" || tries === 3) throw error;
    }
  }
}

function clickArgs(options) {
  const { button, modifiers, position, force } = only(
    options,
    "button",
    "modifiers",
    "position",
    "force",
    "noWaitAfter",
  );
  return {
    button,
    force,
    modifiers: modifiers?.join("+") || undefined,
    at: position && `${position.x},${position.y}`,
  };
}

function keyOf(character) {
  return { "\n": "Enter", "\t": "Tab", " ": "Space" }[character] ?? character;
}

function textOf(value) {
  if (typeof value !== "string") throw new TypeError(`Expected a string, not ${show(value)}.`);
  return value;
}

function typeKeys(text, options, press) {
  const { delay } = only(options, "delay");
  for (const character of textOf(text)) {
    press(keyOf(character));
    if (delay) host.pause(Math.round(delay));
  }
}

function locatorActions(chain) {
  const plain = (command) => (options) => void act(chain, command, {}, only(options));
  const toggle = (on, options) =>
    void act(chain, on ? "check" : "uncheck", { force: only(options, "force").force }, options);
  const type = (text, options) => {
    const [target] = ask(chain, "target", options).refs;
    typeKeys(text, options, (key) => run("keys", { key, target }));
  };
  return {
    click: (options) => void act(chain, "click", clickArgs(options), options),
    dblclick: (options) => void act(chain, "dblclick", clickArgs(options), options),
    hover: (options) =>
      void act(chain, "hover", { at: clickArgs(only(options, "position")).at }, options),
    focus: plain("focus"),
    blur: plain("blur"),
    fill: (value, options) => void act(chain, "fill", { value: textOf(value) }, only(options)),
    clear: (options) => void act(chain, "fill", { value: "" }, only(options)),
    press: (key, options) => void act(chain, "keys", { key }, only(options)),
    type,
    pressSequentially: type,
    check: (options) => toggle(true, options),
    uncheck: (options) => toggle(false, options),
    setChecked: toggle,
    selectOption: (values, options) => {
      const option = [values].flat().map((each) => textOf(each?.value ?? each?.label ?? each));
      act(chain, "select", { option }, only(options));
      return evaluateOn(chain, (select) => [...select.selectedOptions].map((each) => each.value));
    },
    scrollIntoViewIfNeeded: (options) =>
      void act(chain, "scroll", { direction: "to" }, only(options)),
    dragTo: (other, options) => {
      const [source, target] = [chain, other._chain].map(
        (end) => ask(end, "target", only(options)).refs[0],
      );
      run("drag", { source, target });
    },
  };
}

function call(script, arg, ...before) {
  if (typeof script !== "function") return textOf(script);
  return `(${script})(${[...before, JSON.stringify(arg) ?? "undefined"].join(", ")})`;
}

function evaluateOn(chain, script, arg) {
  return act(chain, "eval", { js: call(script, arg, "el") }).value;
}

function locatorReads(chain) {
  const read = (what) => (options) => ask(chain, what, only(options)).value;
  const get = (command, args, options) => act(chain, command, args, only(options), "ref");
  return {
    count: read("count"),
    // Pinned to their elements, so that removing one does not shift the others onto wrong rows.
    all: () =>
      ask(chain, "all").refs.map((root, i) =>
        locator({ root, steps: [], source: `${chain.source}.all()[${i}]` }),
      ),
    textContent: read("textContent"),
    innerText: read("innerText"),
    allTextContents: () => ask(chain, "each", {}, "textContent").value,
    allInnerTexts: () => ask(chain, "each", {}, "innerText").value,
    getAttribute: (name, options) => ask(chain, "attribute", only(options), textOf(name)).value,
    inputValue: (options) => get("get value", {}, options).value,
    innerHTML: (options) =>
      get("get html", { max: 0 }, options).value.replace(/^<(?:"[^"]*"|[^">])*>|<\/[^<]*$/g, ""),
    boundingBox: (options) =>
      ask(chain, "visible").value ? get("get box", {}, options).value : null,
    isVisible: read("visible"),
    isHidden: (options) => !read("visible")(options),
    isEnabled: read("enabled"),
    isDisabled: (options) => !read("enabled")(options),
    isEditable: read("editable"),
    isChecked: read("checked"),
    waitFor: (options) =>
      void ask(chain, "state", options, only(options, "state").state ?? "visible"),
    evaluate: (script, arg) => evaluateOn(chain, script, arg),
  };
}

function locator(chain) {
  const narrowed = (method, args, ...steps) => locator(extend(chain, method, args, ...steps));
  const nth = (method, args, index) => {
    if (!Number.isInteger(index))
      throw new TypeError(`nth() needs a whole number, not ${show(index)}.`);
    return narrowed(method, args, { by: "nth", index });
  };
  const now = {
    _chain: chain,
    ...finders(chain),
    first: () => nth("first", [], 0),
    last: () => nth("last", [], -1),
    nth: (index) => nth("nth", [index], index),
    filter: (options) => narrowed("filter", [options], ...filterSteps(options)),
    contentFrame: () =>
      shaped("frameLocator", finders(extend(chain, "contentFrame", [], { by: "frame" })), {}),
    toJSON: () => chain.source,
  };
  return shaped("locator", now, { ...locatorActions(chain), ...locatorReads(chain) });
}

function poll(what, options, check) {
  const limit = timeoutOf(options) ?? 10_000;
  for (const end = Date.now() + limit; ; host.pause(100)) {
    const value = check();
    if (value) return value;
    if (Date.now() >= end) throw new Error(`Gave up after ${limit} ms while waiting for ${what}.`);
  }
}

function urlPattern(url) {
  if (url instanceof RegExp) return url;
  const escaped = textOf(url).replace(/[\\^$.+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\*+/g, (stars) => (stars.length > 1 ? ".*" : "[^/]*"))}$`);
}

function response({ url, status }) {
  return shaped(
    "response",
    {
      url: () => url,
      status: () => status,
      ok: () => status >= 200 && status < 300,
      toJSON: () => ({ url, status }),
    },
    {},
  );
}

function pageWaits(root) {
  const load = (state, options) =>
    void run(state === "networkidle" ? "wait idle" : "wait load", { timeout: timeoutOf(options) });
  return {
    waitForTimeout: (millis) => void run("wait time", { seconds: (millis / 1000).toFixed(3) }),
    waitForLoadState: load,
    waitForSelector: (selector, options) => {
      const first = root.locator(selector).first();
      locatorReads(first._chain).waitFor(options);
      return /hidden|detached/.test(options?.state) ? null : first;
    },
    waitForURL: (url, options) => {
      poll(`the URL ${url}`, only(options, "waitUntil"), () =>
        urlPattern(url).test(run("get url").url),
      );
      load(options?.waitUntil, options);
    },
    waitForFunction: (script, arg, options) => {
      const value = poll(
        "the function",
        only(options, "polling"),
        () => run("eval", { js: call(script, arg) }).value,
      );
      return { jsonValue: async () => value };
    },
    waitForResponse: (url, options) =>
      response(
        run("wait xhr", { regex: urlPattern(url).source, timeout: timeoutOf(only(options)) })
          .matched,
      ),
  };
}

function keyboard() {
  const press = (key) => void run("keys", { key });
  return shaped(
    "keyboard",
    {},
    {
      press: (key, options) => press(key, only(options)),
      type: (text, options) => typeKeys(text, options, press),
      insertText: (text) =>
        void run("cdp", {
          method: "Input.insertText",
          params: JSON.stringify({ text: textOf(text) }),
        }),
    },
  );
}

function mouse() {
  let at = { x: 0, y: 0 };
  const click = (command) => (x, y, options) => {
    at = { x, y };
    run(command, { ...clickArgs(only(options, "button")), at: `${x},${y}` });
  };
  const button = (command) => (options) =>
    void run(command, { button: only(options, "button").button });
  return shaped(
    "mouse",
    {},
    {
      click: click("click"),
      dblclick: click("dblclick"),
      move: (x, y, options) => {
        for (let left = only(options, "steps").steps ?? 1; left > 0; left--) {
          at = { x: at.x + (x - at.x) / left, y: at.y + (y - at.y) / left };
          run("mouse move", at);
        }
      },
      down: button("mouse down"),
      up: button("mouse up"),
      wheel: (dx, dy) => void run("mouse wheel", { dx, dy }),
    },
  );
}

function newPage() {
  const root = finders({ steps: [], source: "page" });
  const navigate = (command, args, options) => {
    const { waitUntil } = only(options, "waitUntil");
    const arrived = run(command, { ...args, timeout: timeoutOf(options) });
    if (waitUntil === "networkidle") run("wait idle", { timeout: timeoutOf(options) });
    return response(arrived);
  };
  const bySelector = (method) => [
    method,
    (selector, ...args) => {
      const { _chain } = root.locator(selector);
      return { ...locatorActions(_chain), ...locatorReads(_chain) }[method](...args);
    },
  ];
  const shortcuts = `click dblclick hover focus fill press type check uncheck selectOption textContent
    innerText innerHTML inputValue getAttribute isVisible isHidden isEnabled isDisabled isChecked`;
  const now = {
    ...root,
    url: () => run("get url").url,
    setDefaultTimeout: (millis) => {
      defaultTimeout = millis;
    },
    keyboard: keyboard(),
    mouse: mouse(),
  };
  return shaped("page", now, {
    goto: (url, options) => navigate("open", { url, afresh: true }, options),
    goBack: (options) => navigate("back", {}, options),
    goForward: (options) => navigate("forward", {}, options),
    reload: (options) => navigate("reload", {}, options),
    title: () => run("get title").title,
    content: () => run("get html", { max: 0 }).value,
    evaluate: (script, arg) => run("eval", { js: call(script, arg) }).value,
    ...pageWaits(root),
    ...Object.fromEntries(shortcuts.split(/\s+/).map(bySelector)),
  });
}

main(newPage());
