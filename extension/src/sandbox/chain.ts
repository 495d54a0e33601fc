// Asks about a locator's elements, and acts on them.
import {
  callOf,
  clickArgs,
  type Options,
  only,
  type Script,
  textOf,
  timeoutOf,
  typeKeys,
} from "./arguments";
import { type CommandError, type Reply, run } from "./host";

export interface Chain {
  steps: object[] /** The ref that the steps start from. */;
  root?: string /** How the script wrote it. */;
  source: string;
}

type Choice = string | { value?: string; label?: string };

export function ask(chain: Chain, what: string, options?: Options, name?: string): Reply {
  const question = JSON.stringify({ ...chain, ask: what, name });
  return run("locator", { question, timeout: timeoutOf(options) });
}

/** Runs a command on the locator's one element, found again if the page redraws it meanwhile. */
function act(
  chain: Chain,
  command: string,
  args: object,
  options?: Options,
  how = "target",
): Reply {
  for (let tries = 1; ; tries++) {
    const [target] = ask(chain, how, options).refs;
    try {
      return run(command, { target, timeout: timeoutOf(options), ...args });
    } catch (error) {
      const { code, effect } = error as CommandError;
      if (code !== "stale_ref" || effect === "unknown" || tries === 3) throw error;
    }
  }
}

function evaluateOn(chain: Chain, script: Script, arg?: unknown): unknown {
  return act(chain, "eval", { js: callOf(script, arg, "el") }).value;
}

export function pointerActions(chain: Chain) {
  const toggle = (on: boolean, options?: Options) =>
    void act(chain, on ? "check" : "uncheck", { force: only(options, "force").force }, options);
  return {
    click: (options?: Options) => void act(chain, "click", clickArgs(options), options),
    dblclick: (options?: Options) => void act(chain, "dblclick", clickArgs(options), options),
    hover: (options?: Options) =>
      void act(chain, "hover", { at: clickArgs(only(options, "position")).at }, options),
    check: (options?: Options) => toggle(true, options),
    uncheck: (options?: Options) => toggle(false, options),
    setChecked: toggle,
    scrollIntoViewIfNeeded: (options?: Options) =>
      void act(chain, "scroll", { direction: "to" }, only(options)),
    dragTo: (other: { _chain: Chain }, options?: Options) => {
      const [source, target] = [chain, other._chain].map(
        (end) => ask(end, "target", only(options)).refs[0],
      );
      run("drag", { source, target });
    },
  };
}

export function fieldActions(chain: Chain) {
  const send = (command: string, args: object, options?: Options) =>
    void act(chain, command, args, only(options));
  const type = (text: string, options?: Options) => {
    const [target] = ask(chain, "target", options).refs;
    typeKeys(text, options, (key) => run("keys", { key, target }));
  };
  return {
    focus: (options?: Options) => send("focus", {}, options),
    blur: (options?: Options) => send("blur", {}, options),
    fill: (value: string, options?: Options) => send("fill", { value: textOf(value) }, options),
    clear: (options?: Options) => send("fill", { value: "" }, options),
    press: (key: string, options?: Options) => send("keys", { key }, options),
    type,
    pressSequentially: type,
    selectOption: (values: Choice | Choice[], options?: Options) => {
      const option = [values]
        .flat()
        .map((each) => textOf(typeof each === "object" ? (each?.value ?? each?.label) : each));
      send("select", { option }, options);
      return evaluateOn(chain, (select: HTMLSelectElement) =>
        [...select.selectedOptions].map((each) => each.value),
      );
    },
  };
}

export function reads(chain: Chain) {
  const read = (what: string) => (options?: Options) => ask(chain, what, only(options)).value;
  const get = (command: string, args: object, options?: Options) =>
    act(chain, command, args, only(options), "ref").value;
  return {
    count: read("count"),
    textContent: read("textContent"),
    innerText: read("innerText"),
    allTextContents: () => ask(chain, "each", {}, "textContent").value,
    allInnerTexts: () => ask(chain, "each", {}, "innerText").value,
    getAttribute: (name: string, options?: Options) =>
      ask(chain, "attribute", only(options), textOf(name)).value,
    inputValue: (options?: Options) => get("get value", {}, options),
    innerHTML: (options?: Options) =>
      textOf(get("get html", { max: 0 }, options)).replace(/^<(?:"[^"]*"|[^">])*>|<\/[^<]*$/g, ""),
    boundingBox: (options?: Options) => (read("visible")() ? get("get box", {}, options) : null),
    isVisible: read("visible"),
    isHidden: (options?: Options) => !read("visible")(options),
    isEnabled: read("enabled"),
    isDisabled: (options?: Options) => !read("enabled")(options),
    isEditable: read("editable"),
    isChecked: read("checked"),
    waitFor: (options?: Options) =>
      void ask(chain, "state", options, only(options, "state").state ?? "visible"),
    evaluate: (script: Script, arg?: unknown) => evaluateOn(chain, script, arg),
  };
}
