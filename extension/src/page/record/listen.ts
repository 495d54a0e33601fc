// Reports what a person does in this document while a recording runs.
import { checkedOf, isControl, isField, isSecret, isWidget, withAriaCaches } from "../core/aria";
import { forgetRows } from "../core/fingerprint";
import { signal } from "../core/message";
import { allElements, closest, elementAt, focusedElement } from "../core/tree";
import { liveValue } from "../core/value";
import { watchMessages } from "./messages";
import { type Subject, subjectOf } from "./subject";

/** As the host's `Deed` record. */
interface Deed {
  command: string;
  control?: Subject;
  to?: Subject;
  values?: string[];
  button?: string;
  modifiers?: string;
}

const CLICK_SLOP = 6;
const BUTTONS = ["left", "middle", "right"];
const EDITING_SHORTCUT = /^([acvxyz]|Backspace|Delete|Home|End|Arrow\w+)$/i;

let running: AbortController | undefined;
let pressed: { element: Element; control: Subject; event: PointerEvent } | undefined;
let editing: { element: Element; control: Subject; value: string | null } | undefined;
let forgetMessages = () => {};

/** Can be called again at any time. It ends by itself, in case the host has gone. */
export function startRecording({ millis }: { millis: number }): void {
  if (running) return;
  running = new AbortController();
  const { signal: ended } = running;
  const timer = setTimeout(stopRecording, millis);
  ended.addEventListener("abort", () => clearTimeout(timer));
  const on = <K extends keyof WindowEventMap>(
    type: K,
    listener: (event: WindowEventMap[K]) => void,
  ) =>
    addEventListener(
      type,
      (event) => {
        if (!event.isTrusted) return;
        forgetRows();
        withAriaCaches(() => listener(event));
      },
      { capture: true, passive: true, signal: ended },
    );
  on("pointerdown", press);
  on("pointerup", release);
  on("dblclick", () => pressed && report({ command: "dblclick", control: pressed.control }));
  on("drop", drop);
  on("click", activate);
  on("keydown", key);
  on("input", input);
  // Some editors cancel the browser's own input, and change their text by script.
  on("beforeinput", () => setTimeout(noteText));
  on("keyup", noteText);
  // A password field is known as one from now on, even after its "show" button is pressed.
  for (const element of allElements()) isSecret(element);
  forgetMessages = watchMessages(ended);
}

export function stopRecording(): void {
  running?.abort();
  running = pressed = editing = undefined;
}

function report(deed: Deed): void {
  forgetMessages();
  signal("recorded", deed);
}

function controlAt(event: MouseEvent): Element | undefined {
  const hit = elementAt({ x: event.clientX, y: event.clientY });
  if (!hit || hit.matches("html, body")) return undefined;
  return (
    closest(hit, (each) => isWidget(each) || each instanceof HTMLLabelElement) ??
    closest(hit, isControl) ??
    hit
  );
}

/** The element is named now, since the press may change or remove it. */
function press(event: PointerEvent): void {
  for (const field of document.querySelectorAll("input[type=password]")) isSecret(field);
  const element = controlAt(event);
  pressed =
    element && !reportsByInput(element)
      ? { element, control: subjectOf(element), event }
      : undefined;
}

function reportsByInput(element: Element): boolean {
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  return control.matches(
    "select, option, input:is([type=checkbox], [type=radio], [type=file], [type=range], [type=color])",
  );
}

function release(event: PointerEvent): void {
  if (!pressed || event.button > 2) return;
  const moved = Math.hypot(
    event.clientX - pressed.event.clientX,
    event.clientY - pressed.event.clientY,
  );
  if (moved > CLICK_SLOP && controlAt(event) !== pressed.element) {
    if (!isField(pressed.element) && getSelection()?.isCollapsed) drop(event);
    return;
  }
  const modifiers = heldKeys(event).join("+") || undefined;
  const button = event.button === 0 ? undefined : BUTTONS[event.button];
  report({
    command: modifiers || button ? "click" : commandFor(pressed.element),
    control: pressed.control,
    button,
    modifiers,
  });
}

/** A replay should leave a switch as it was left, whichever way it finds it. */
function commandFor(element: Element): string {
  const checked = checkedOf(element);
  if (checked === undefined) return "click";
  return checked === true && !element.matches("[role*=radio]") ? "uncheck" : "check";
}

function drop(event: MouseEvent): void {
  const target = controlAt(event);
  if (pressed && target && target !== pressed.element) {
    report({ command: "drag", control: pressed.control, to: subjectOf(target) });
  }
  pressed = undefined;
}

/** Space on a button, which has no pointer events. */
function activate(event: MouseEvent): void {
  const element = focusedElement();
  if (event.detail === 0 && element && isActivatedNatively(element)) {
    if (event.composedPath().some((each) => each === element))
      report({ command: "click", control: subjectOf(element) });
  }
}

function isActivatedNatively(element: Element): boolean {
  return element.matches(
    "button, a[href], summary, input:is([type=submit], [type=button], [type=reset], [type=image])",
  );
}

/** Keys that only edit text are left to the field's value, so no typed character is ever a step. */
function key(event: KeyboardEvent): void {
  const element = focusedElement();
  const field = element && isField(element) ? element : undefined;
  if (field) beginEditing(field);
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.isComposing || /^(Control|Meta|Shift|Alt.*)$/.test(event.key)) return;
  if (!shortcut && element && !field && /^(Enter| )$/.test(event.key) && isControl(element)) {
    if (!isActivatedNatively(element))
      report({ command: commandFor(element), control: subjectOf(element) });
    return;
  }
  if (shortcut ? !(field && EDITING_SHORTCUT.test(event.key)) : isCommandKey(event.key, field)) {
    noteText();
    report({
      command: "keys",
      control: field && editing?.control,
      values: [[...heldKeys(event), event.key === " " ? "Space" : event.key].join("+")],
    });
  }
}

function isCommandKey(key: string, field: Element | undefined): boolean {
  if (!field) return /^(Enter|Escape|Delete|F\d+)$/.test(key);
  const suggests = field.matches("[role=combobox], [aria-autocomplete]");
  if (key === "ArrowDown" || key === "ArrowUp") return suggests;
  return key === "Escape" || (key === "Enter" && (suggests || field instanceof HTMLInputElement));
}

function heldKeys(event: KeyboardEvent | MouseEvent): string[] {
  return ["Control", "Alt", "Meta", "Shift"].filter((name) => event.getModifierState(name));
}

function input(event: Event): void {
  const [seen] = event.composedPath();
  // An event from a closed shadow tree seems to come from its host.
  const element = seen instanceof Element && isField(seen) ? seen : focusedElement();
  if (!element || !isField(element)) return;
  if (element instanceof HTMLSelectElement) {
    report({
      command: "select",
      control: subjectOf(element),
      values: [...element.selectedOptions].map((option) => option.label),
    });
  } else if (element.matches("[type=checkbox], [type=radio]")) {
    report({ command: checkedOf(element) ? "check" : "uncheck", control: subjectOf(element) });
  } else if (element.matches("[type=file]")) {
    report({ command: "upload", control: subjectOf(element) });
  } else {
    beginEditing(element, null);
    noteText();
  }
}

function beginEditing(element: Element, value = liveValue(element)): void {
  if (editing?.element !== element && !reportsByInput(element))
    editing = { element, control: subjectOf(element), value };
}

function noteText(): void {
  if (!editing) return;
  const value = liveValue(editing.element);
  if (value === editing.value) return;
  editing.value = value;
  // A secret's value never leaves the page.
  const secret = editing.control.secret || isSecret(editing.element);
  report({
    command: "fill",
    control: { ...editing.control, secret },
    values: secret ? [] : [value ?? ""],
  });
}
