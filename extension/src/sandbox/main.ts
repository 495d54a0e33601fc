// Runs a `run-code` script in the host's QuickJS. Besides the language it sees `page` and `console`.
import { show } from "./arguments";
import { type CommandError, host } from "./host";
import { newPage } from "./page";
import { throwIgnoredFailure, unsupported } from "./shape";

function compile(code: string) {
  const AsyncFunction = (async () => {}).constructor;
  const isFunction = /^\s*(async\s*)?(\(\s*page\s*\)|page)\s*=>/.test(code);
  return AsyncFunction("page", isFunction ? `return (${code.replace(/;\s*$/, "")}\n)(page)` : code);
}

function describe(error: unknown): object {
  const { failure, unsupported, stack = "" } = (error ?? {}) as CommandError;
  // The Function constructor puts two lines before the script's first.
  const line = Number(/<input>:(\d+)/.exec(stack)?.[1]) - 2 || undefined;
  return {
    message: error instanceof Error ? String(error) : show(error),
    failure,
    unsupported,
    line,
  };
}

async function main(): Promise<void> {
  const log = (...values: unknown[]) => host.log(values.map(show).join(" "));
  Object.assign(globalThis, {
    console: { log, info: log, warn: log, error: log, debug: log },
    setTimeout() {
      throw unsupported("setTimeout()", " Use page.waitForTimeout().");
    },
  });
  try {
    const value = await compile(host.script())(newPage());
    throwIgnoredFailure();
    host.finish(JSON.stringify({ value }));
  } catch (error) {
    host.finish(JSON.stringify({ thrown: describe(error) }));
  }
}

void main();
