// What a script sees besides the language: `page`, `console`, and nothing else. This runs in the
// sandbox with the script, so nothing here is trusted: the host checks each call by itself.
// biome-ignore-all lint/correctness/noUnusedVariables: the host appends page.js, which uses these.

const failures = [];

/** Runs one command of the session, and returns its JSON. */
function run(command, args = {}) {
  const words = {};
  for (const [name, value] of Object.entries(args))
    if (value !== undefined) words[name] = [value].flat().map(String);
  const { value, error, id } = JSON.parse(host.run(JSON.stringify({ command, words })));
  if (error) throw Object.assign(new Error(error.message), error, { failure: id });
  return value;
}

function unsupported(what, instead = "") {
  return Object.assign(new Error(`${what} is not supported.${instead}`), { unsupported: true });
}

/** An option that would be ignored could change what an action does, so it is refused. */
function only(options = {}, ...names) {
  const other = Object.keys(options).find((name) => name !== "timeout" && !names.includes(name));
  if (other) throw unsupported(`The option "${other}"`);
  return options;
}

/**
 * Commands run at once, so their promises only carry results. One that failed and was never
 * awaited still fails the script. A wait starts when it is awaited, after the action beside it.
 */
function promised(work, lazy) {
  const start = () => {
    try {
      return { value: work() };
    } catch (error) {
      return { error, failed: true };
    }
  };
  let outcome = lazy ? undefined : start();
  if (outcome?.failed) failures.push(outcome);
  const settle = () => {
    outcome ??= start();
    outcome.seen = true;
    return outcome.failed ? Promise.reject(outcome.error) : Promise.resolve(outcome.value);
  };
  return Object.fromEntries(
    ["then", "catch", "finally"].map((name) => [name, (...args) => settle()[name](...args)]),
  );
}

/** Makes an object of the API: `now` is returned as it is, and `later` as promises. */
function shaped(kind, now, later) {
  return new Proxy(now, {
    get(_, name) {
      if (name in now || typeof name === "symbol" || name === "then" || name === "toJSON")
        return now[name];
      if (Object.hasOwn(later, name))
        return (...args) => promised(() => later[name](...args), name.startsWith("waitFor"));
      return () => {
        throw unsupported(
          `${kind}.${name}()`,
          ` There are: ${Object.keys({ ...now, ...later })
            .filter((key) => key[0] !== "_")
            .join(", ")}.`,
        );
      };
    },
  });
}

function show(value) {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "undefined");
}

function compile(code) {
  const AsyncFunction = (async () => {}).constructor;
  const isFunction = /^\s*(async\s*)?(\(\s*page\s*\)|page)\s*=>/.test(code);
  return new AsyncFunction(
    "page",
    isFunction ? `return (${code.replace(/;\s*$/, "")}\n)(page)` : code,
  );
}

async function main(page) {
  const log = (...values) => host.log(values.map(show).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  globalThis.setTimeout = () => {
    throw unsupported("setTimeout()", " Use page.waitForTimeout().");
  };
  try {
    const value = await compile(host.script())(page);
    const ignored = failures.find((outcome) => !outcome.seen);
    if (ignored) throw ignored.error;
    host.finish(JSON.stringify({ value }));
  } catch (error) {
    const { failure, unsupported, stack } = error ?? {};
    // The Function constructor puts two lines before the script's first.
    const line = /<input>:(\d+)/.exec(stack ?? "")?.[1] - 2 || undefined;
    const message = error instanceof Error ? String(error) : show(error);
    host.finish(JSON.stringify({ thrown: { message, failure, unsupported, line } }));
  }
}
