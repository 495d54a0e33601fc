// Playwright's `page`, in terms of commands.
import {
  callOf,
  type Options,
  only,
  type Pattern,
  type Script,
  setDefaultTimeout,
  textOf,
  timeoutOf,
} from "./arguments";
import { keyboard, mouse } from "./devices";
import { host, type Reply, run } from "./host";
import { finders, methodsOf } from "./locator";
import { shaped } from "./shape";

/** The methods of a locator that the page has too, with a selector first. */
const SHORTCUTS = `click dblclick hover focus fill press type check uncheck selectOption textContent
  innerText innerHTML inputValue getAttribute isVisible isHidden isEnabled isDisabled isChecked`;

const root = finders({ steps: [], source: "page" });

export function newPage(): object {
  const shortcut =
    (name: string) =>
    (selector: string, ...args: unknown[]) =>
      Reflect.get(methodsOf(root.locator(selector)._chain), name)(...args);
  const now = {
    ...root,
    url: () => run("get url").url,
    setDefaultTimeout,
    keyboard: keyboard(),
    mouse: mouse(),
  };
  return shaped("page", now, {
    goto: (url: string, options?: Options) => navigate("open", { url, afresh: true }, options),
    goBack: (options?: Options) => navigate("back", {}, options),
    goForward: (options?: Options) => navigate("forward", {}, options),
    reload: (options?: Options) => navigate("reload", {}, options),
    title: () => run("get title").title,
    content: () => run("get html", { max: 0 }).value,
    evaluate,
    ...waits,
    ...Object.fromEntries(SHORTCUTS.split(/\s+/).map((name) => [name, shortcut(name)])),
  });
}

const waits = {
  waitForTimeout(millis: number) {
    run("wait time", { seconds: (millis / 1000).toFixed(3) });
  },
  waitForLoadState,
  waitForSelector(selector: string, options?: Options) {
    const first = root.locator(selector).first();
    methodsOf(first._chain).waitFor(options);
    return /hidden|detached/.test(options?.state ?? "") ? null : first;
  },
  waitForURL(url: Pattern, options?: Options) {
    poll(`the URL ${url}`, only(options, "waitUntil"), () =>
      urlPattern(url).test(run("get url").url),
    );
    waitForLoadState(options?.waitUntil, options);
  },
  waitForFunction(script: Script, arg?: unknown, options?: Options) {
    const value = poll("the function", only(options, "polling"), () => evaluate(script, arg));
    return { jsonValue: async () => value };
  },
  waitForResponse(url: Pattern, options?: Options) {
    return response(
      run("wait xhr", { regex: urlPattern(url).source, timeout: timeoutOf(only(options)) }).matched,
    );
  },
};

function evaluate(script: Script, arg?: unknown): unknown {
  return run("eval", { js: callOf(script, arg) }).value;
}

function navigate(command: string, args: object, options?: Options): object {
  const { waitUntil } = only(options, "waitUntil");
  const arrived = run(command, { ...args, timeout: timeoutOf(options) });
  if (waitUntil === "networkidle") waitForLoadState(waitUntil, options);
  return response(arrived);
}

function waitForLoadState(state?: string, options?: Options): void {
  run(state === "networkidle" ? "wait idle" : "wait load", { timeout: timeoutOf(options) });
}

function poll(what: string, options: Options, check: () => unknown): unknown {
  const limit = timeoutOf(options) ?? 10_000;
  for (const end = Date.now() + limit; ; host.pause(100)) {
    const value = check();
    if (value) return value;
    if (Date.now() >= end) throw new Error(`Gave up after ${limit} ms while waiting for ${what}.`);
  }
}

function urlPattern(url: Pattern): RegExp {
  if (url instanceof RegExp) return url;
  const escaped = textOf(url).replace(/[\\^$.+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\*+/g, (stars) => (stars.length > 1 ? ".*" : "[^/]*"))}$`);
}

function response({ url, status }: Reply): object {
  return shaped("response", {
    url: () => url,
    status: () => status,
    ok: () => status >= 200 && status < 300,
    toJSON: () => ({ url, status }),
  });
}
