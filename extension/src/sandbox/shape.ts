// Gives plain functions the look of Playwright's objects.
import type { CommandError } from "./host";

type Methods = Record<string, (...args: never[]) => unknown>;

interface Outcome {
  value?: unknown;
  error?: unknown;
  failed?: boolean;
  seen?: boolean;
}

const failures: Outcome[] = [];

export function unsupported(what: string, instead = ""): CommandError {
  return Object.assign(new Error(`${what} is not supported.${instead}`), { unsupported: true });
}

/** A call that failed and was never awaited still fails the script. */
export function throwIgnoredFailure(): void {
  const ignored = failures.find((outcome) => !outcome.seen);
  if (ignored) throw ignored.error;
}

/** Makes an object of the API: `now` is returned as it is, and `later` as promises. */
export function shaped<T extends object>(kind: string, now: T, later: Methods = {}): T {
  return new Proxy(now, {
    get(_, name) {
      if (name in now || typeof name === "symbol" || name === "then" || name === "toJSON")
        return Reflect.get(now, name);
      const method = Object.hasOwn(later, name) && later[name];
      if (method)
        return (...args: never[]) => promised(() => method(...args), name.startsWith("waitFor"));
      return () => {
        const known = Object.keys({ ...now, ...later }).filter((key) => key[0] !== "_");
        throw unsupported(`${kind}.${name}()`, ` There are: ${known.join(", ")}.`);
      };
    },
  });
}

/**
 * Commands run at once, so their promises only carry results. A wait starts when it is awaited,
 * after the action beside it.
 */
function promised(work: () => unknown, lazy: boolean): object {
  const start = (): Outcome => {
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
  const names = ["then", "catch", "finally"] as const;
  return Object.fromEntries(
    names.map((name) => [
      name,
      (...args: unknown[]) => {
        const result = settle();
        return Reflect.apply(result[name], result, args);
      },
    ]),
  );
}
