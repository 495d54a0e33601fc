// What a script passes in, checked and put as commands take it.
import { host } from "./host";
import { unsupported } from "./shape";

export interface Options {
  timeout?: number;
  button?: string;
  modifiers?: string[];
  position?: { x: number; y: number };
  force?: boolean;
  delay?: number;
  steps?: number;
  state?: string;
  waitUntil?: string;
  exact?: boolean;
  name?: Pattern;
}

export type Pattern = string | RegExp;
export type Script = string | ((element: never) => unknown);

let defaultTimeout: number | undefined;

export function setDefaultTimeout(millis: number): void {
  defaultTimeout = millis;
}

/** In Playwright, 0 means no limit. The script's own deadline still holds. */
export function timeoutOf(options?: Options): number | undefined {
  const timeout = options?.timeout ?? defaultTimeout;
  return timeout === 0 ? 999_999_999 : timeout && Math.round(timeout);
}

/** An option that would be ignored could change what an action does, so it is refused. */
export function only(options: Options = {}, ...names: string[]): Options {
  const other = Object.keys(options).find((name) => name !== "timeout" && !names.includes(name));
  if (other) throw unsupported(`The option "${other}"`);
  return options;
}

export function show(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "undefined");
}

export function textOf(value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`Expected a string, not ${show(value)}.`);
  return value;
}

export function clickArgs(options?: Options) {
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

export function typeKeys(
  text: string,
  options: Options | undefined,
  press: (key: string) => void,
): void {
  const { delay } = only(options, "delay");
  for (const character of textOf(text)) {
    press({ "\n": "Enter", "\t": "Tab", " ": "Space" }[character] ?? character);
    if (delay) host.pause(Math.round(delay));
  }
}

/** The source of a call to the script's function, for `eval`. */
export function callOf(script: Script, arg: unknown, ...before: string[]): string {
  if (typeof script !== "function") return textOf(script);
  return `(${script})(${[...before, JSON.stringify(arg) ?? "undefined"].join(", ")})`;
}
