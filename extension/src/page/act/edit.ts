// Putting text into fields and editors, and reading it back.
import { isEditingHost, isSecret } from "../core/aria";
import { describe, phrase } from "../core/describe";
import { signal } from "../core/message";
import { never } from "../core/refusal";
import { nextTask, watchReaction } from "../core/time";
import { focusedElement } from "../core/tree";
import { DATE_FORMATS, liveValue } from "../core/value";
import { onTarget, type Query, resolve } from "../locate/resolve";
import { arm } from "./armed";
import {
  fieldOf,
  hasFocus,
  isTextField,
  meantBy,
  requireWritable,
  type TextField,
  takeFocus,
} from "./field";
import { isProxy, pasteInto, selectedText } from "./proxy";
import { requireEnabled } from "./ready";

const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;
const FORMATS: Record<string, string> = {
  ...DATE_FORMATS,
  color: "#rrggbb",
  number: "a number",
  range: "a number on its scale",
};
const LIFETIME_MS = 120_000;

/** As the host's `Field` record. */
interface Field {
  mode: "input" | "textarea" | "contenteditable" | "editor";
  actual: string;
  secret: boolean;
  autocomplete: boolean;
  /** The host must now send the text as input; `selectAll` first with the keyboard. */
  awaitsInput?: boolean;
  selectAll?: boolean;
  /** The value as the browser spells it, where that is not as it was typed. */
  expected?: string;
}

let typing:
  | { field: HTMLElement; listeners: AbortController; thief?: string; leftFrame?: boolean }
  | undefined;

/** Focus and text go in within one task, so no other element or frame can come between. */
export const fill = onTarget(async (element, { text }: { text: string }, query): Promise<Field> => {
  const field = fieldOf(element);
  if (!isTextField(field) || isProxy(field)) return awaitInput(field);
  requireWritable(field);
  const expected = accepted(field, text);

  takeFocus(field);
  const readyToReadBack = watchReaction();
  if (PICKED.test(field.type)) pick(field, expected);
  else replaceText(field, expected);

  await readyToReadBack(() => field.value === expected);
  return { ...read(current(field, query)), expected: expected === text ? undefined : expected };
});

export const startTyping = onTarget((element, { text }: { text: string }): Field => {
  const field = fieldOf(element);
  if (!isTextField(field)) return awaitInput(field);
  if (PICKED.test(field.type)) return read(field);
  requireOneLine(field, text);
  return awaitInput(field);
});

/** Whether keys that are sent now go to the guarded field. */
export function isTyping(): boolean {
  return typing?.listeners.signal.aborted === false && !typing.leftFrame && document.hasFocus();
}

/** Ends the guard on the keyboard, and reads what arrived. */
export async function finishTyping(): Promise<{ field?: Field; thief?: string }> {
  const ended = typing;
  typing = undefined;
  ended?.listeners.abort();
  await nextTask();
  return { field: ended?.field.isConnected ? read(ended.field) : undefined, thief: ended?.thief };
}

export const readBack = onTarget((element) => read(fieldOf(element)));

export const focus = onTarget((element) => {
  const focusable = (each: Element) =>
    each instanceof HTMLElement &&
    (each.tabIndex >= 0 || each.hasAttribute("tabindex") || isEditingHost(each));
  const meant = meantBy(element, focusable) ?? element;
  requireEnabled(meant);
  takeFocus(meant as HTMLElement);
});

/** Before a key that is meant for the field that was just filled. */
export const requireFocus = onTarget((element) => {
  if (hasFocus(fieldOf(element))) return;
  const holder = focusedElement() ?? document.body;
  throw never(
    "focus_lost",
    `The page has moved the focus from the ${phrase(element)}, so the key was withheld. Name the element to press it on.`,
    { candidates: holder === document.body ? [] : [describe(holder)] },
  );
});

export const blur = onTarget((element) => {
  const had = hasFocus(element);
  if (had) (focusedElement() as HTMLElement).blur();
  return { had };
});

export function paste({ text }: { text: string }): boolean {
  return typing !== undefined && pasteInto(typing.field, text);
}

function read(field: HTMLElement): Field {
  if (isProxy(field))
    return { mode: "editor", actual: selectedText(field), secret: false, autocomplete: false };
  return {
    mode:
      field instanceof HTMLInputElement
        ? "input"
        : field instanceof HTMLTextAreaElement
          ? "textarea"
          : "contenteditable",
    actual: liveValue(field) ?? "",
    secret: isSecret(field),
    autocomplete: field.matches(
      '[role="combobox"], [aria-autocomplete="list"], [aria-autocomplete="both"], [list]',
    ),
  };
}

/** A page may redraw the field when it changes. A secret is still one in its new node. */
function current(field: HTMLElement, query: Query): HTMLElement {
  if (field.isConnected) return field;
  try {
    return fieldOf(resolve({ ...query, reading: true }).element);
  } catch {
    // It went once it was filled, as a one-time code does: its last value is all there is to read.
    return field;
  }
}

function requireOneLine(field: TextField, text: string): void {
  if (field instanceof HTMLInputElement && /[\r\n]/.test(text)) {
    throw never(
      "invalid_value",
      `The ${phrase(field)} holds one line, and the text has a line break.`,
    );
  }
}

/** Refuses what the field cannot hold, before its old value is lost. */
function accepted(field: TextField, text: string): string {
  requireOneLine(field, text);
  if (field instanceof HTMLInputElement && field.type in FORMATS) {
    const trial = Object.assign(document.createElement("input"), {
      type: field.type,
      min: field.min,
      max: field.max,
      step: field.step,
    });
    trial.value = text;
    const same =
      field.type === "range"
        ? Number(trial.value) === Number(text)
        : field.type === "color"
          ? trial.value === text.toLowerCase()
          : trial.value !== "" || text === "";
    if (!same) throw never("invalid_value", `The ${phrase(field)} takes ${FORMATS[field.type]}.`);
    return trial.value;
  }
  const value = text.replace(/\r\n?/g, "\n");
  if (field.maxLength >= 0 && value.length > field.maxLength) {
    throw never(
      "invalid_value",
      `The ${phrase(field)} holds ${field.maxLength} characters, and the text has ${value.length}.`,
    );
  }
  return value;
}

/** As a picker does. The page's own setter, which frameworks watch, is not visible in our world. */
function pick(field: TextField, value: string): void {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** An editing command makes the same trusted `input` event as typing, and can be undone. */
function replaceText(field: TextField, text: string): void {
  field.select();
  const inputType = text ? "insertText" : "deleteContentBackward";
  const allowed = field.dispatchEvent(
    new InputEvent("beforeinput", {
      inputType,
      data: text || null,
      bubbles: true,
      cancelable: true,
      composed: true,
    }),
  );
  if (!allowed || focusedElement() !== field) return;
  let inserted = text;
  if (text.includes("\n")) {
    // Chrome lays the field out again for each inserted line, so only the end goes that way.
    inserted = /.$/su.exec(text.slice(-2))?.[0] ?? "";
    field.value = text.slice(0, -inserted.length);
    field.setSelectionRange(text.length, text.length);
  }
  document.execCommand(text ? "insertText" : "delete", false, inserted);
}

/** Selects the content, and from then on swallows keys and text that would land elsewhere. */
function awaitInput(field: HTMLElement): Field {
  requireWritable(field);
  takeFocus(field);
  if (field.isContentEditable) getSelection()?.selectAllChildren(field);
  else if (isTextField(field) && !isProxy(field)) field.select();
  typing?.listeners.abort();
  const guard: typeof typing = { field, listeners: arm(LIFETIME_MS) };
  typing = guard;
  const options = { capture: true, signal: guard.listeners.signal };
  const judge = (event: Event) => {
    if (!event.isTrusted || (!guard.thief && hasFocus(field))) return;
    guard.thief ??= phrase(focusedElement() ?? document.body);
    signal("focusLost", {});
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["keydown", "keypress", "beforeinput"]) addEventListener(type, judge, options);
  // Keys that go to another frame pass no guard, so the host must stop sending them.
  addEventListener("blur", (event) => (guard.leftFrame ||= event.target === window), options);
  // A code field may send its form at the last key, before it can be read back.
  navigation.addEventListener("navigate", () => signal("leaving", read(field)), options);
  // An editor keeps a selection of its own, and draws only part of a long text.
  return { ...read(field), awaitsInput: true, selectAll: isEditingHost(field) || isProxy(field) };
}
