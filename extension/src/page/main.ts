// The page bundle. It runs in an isolated world, where the page's scripts cannot see or patch it.
import { actFunctions } from "./act";
import { standDown } from "./act/armed";
import { clickBacklog } from "./act/guard";
import { withAriaCaches } from "./core/aria";
import { forgetRows } from "./core/fingerprint";
import { adoptFrames, receive } from "./core/handed";
import { encode } from "./core/message";
import { elementOf } from "./core/refs";
import { Refusal } from "./core/refusal";
import { dataFunctions } from "./data";
import { locate, matchesCss, survey } from "./locate/resolve";
import { ownerFunctions } from "./owner";
import { pointingFunctions } from "./pointing";
import { readFunctions } from "./read";
import { recordFunctions } from "./record";
import { seeFunctions } from "./see";

const functions: Record<string, (args: never) => unknown> = {
  adoptFrames,
  locate,
  matchesCss,
  survey,
  ...seeFunctions,
  ...actFunctions,
  ...readFunctions,
  ...dataFunctions,
  ...recordFunctions,
  ...ownerFunctions,
  ...pointingFunctions,
};

let lastKept: { id: number; answer: Promise<string> } | undefined;

/** After a detach the host cannot know whether a write ran, so it asks again under the same id. */
function call(json: string): Promise<string> {
  const { name, args, id } = JSON.parse(json);
  if (typeof id !== "number") return run(name, args);
  if (lastKept?.id !== id) lastKept = { id, answer: run(name, args) };
  return lastKept.answer;
}

async function run(name: string, args: unknown): Promise<string> {
  const entry = functions[name];
  if (!entry) throw new Error(`The page bundle has no function ${name}`);
  if (name !== "guardReport") await clickBacklog();
  forgetRows();
  try {
    return encode("value", (await withAriaCaches(() => entry(args as never))) ?? {});
  } catch (error) {
    if (error instanceof Refusal) return encode("refusal", error);
    throw error;
  }
}

// The world outlives a detach, and its refs with it, so a second load changes nothing.
if (!Object.hasOwn(globalThis, "opencli")) {
  const element = (json: string) => elementOf(JSON.parse(json));
  Object.defineProperty(globalThis, "opencli", { value: { call, receive, element, standDown } });
}
