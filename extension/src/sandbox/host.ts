// The sandbox's only way out. The script shares it, so the host checks each call by itself.

interface Host {
  script(): string;
  run(call: string): string;
  pause(millis: number): void;
  log(line: string): void;
  finish(outcome: string): void;
}

export const { host } = globalThis as unknown as { host: Host };

/** The keys that are read here from the replies of commands. */
export interface Reply {
  value: unknown;
  refs: string[];
  url: string;
  title: string;
  status: number;
  matched: Reply;
}

export interface CommandError extends Error {
  code?: string;
  effect?: string /** The host's number for the failure. */;
  failure?: number;
  unsupported?: boolean;
}

/** Runs one command of the session. */
export function run(command: string, args: object = {}): Reply {
  const words = Object.fromEntries(
    Object.entries(args)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, [value].flat().map(String)]),
  );
  const { value, error, id } = JSON.parse(host.run(JSON.stringify({ command, words })));
  if (error) throw Object.assign(new Error(error.message), error, { failure: id });
  return value;
}
