// What `state` says about one element.
import { checkedOf, isDisabled, isEditingHost, testIdOf } from "../core/aria";
import type { Area } from "../core/look";
import { seenText } from "../core/seen-text";
import type { Sight } from "../core/sight";
import { clip, squash } from "../core/text";
import { liveValue } from "../core/value";
import { chosenLabels, fileNames, masked } from "./compound";

/** As the host's `Outline.Part`. The host quotes `name`, `text` and `details`; the rest is ours. */
export interface Part {
  /** How many cell borders come before it. */
  bars?: number;
  ref?: number;
  role?: string;
  name?: string;
  details?: Record<string, string>;
  states?: string[];
  text?: string;
  compound?: object;
  frame?: FrameSlot;
  box?: Area;
}

export interface FrameSlot {
  id?: string;
  /** The bytes that were set aside for its content. */
  allowance: number;
  /** The part of its viewport that is in view, or nearest to it. */
  view: Area;
  area: number;
  inView: boolean;
}

export interface Wants {
  reveal: boolean;
  /** The most characters of one text or value. */
  textMax: number;
}

const PLAIN_TYPES = /^(text|search|checkbox|radio|button|submit|reset|image|range|number)$/;
const FLAGS = ["selected", "pressed", "current", "required", "readonly", "invalid", "busy"];

export function statesOf(element: Element, focused: Element | null): string[] | undefined {
  const states: string[] = [];
  const checked = checkedOf(element);
  if (checked) states.push(checked === "mixed" ? "mixed" : "checked");
  if (element.getAttributeNames().some(mayHoldState)) states.push(...declaredStates(element));
  if (element.localName === "summary")
    states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (isDisabled(element)) states.push("disabled");
  if (element === focused && element !== document.body) states.push("focused");
  return states.length > 0 ? states : undefined;
}

function mayHoldState(attribute: string): boolean {
  return attribute.startsWith("aria-")
    ? attribute !== "aria-label"
    : attribute === "required" || attribute === "readonly";
}

function declaredStates(element: Element): string[] {
  const aria = (name: string) => element.getAttribute(`aria-${name}`)?.toLowerCase() ?? "";
  const states = FLAGS.filter(
    (flag) =>
      !/^(false|undefined|)$/.test(aria(flag)) ||
      (flag.startsWith("re") && element.hasAttribute(flag)),
  );
  if (aria("expanded") === "true") states.push("expanded");
  else if (aria("expanded") === "false") states.push("collapsed");
  else if (!/^(false|)$/.test(aria("haspopup"))) states.push("haspopup");
  if (/^(a|de)scending$/.test(aria("sort"))) states.push(aria("sort"));
  return states;
}

/** Its value, and whatever else tells what it is for. */
export function detailsOf(
  sight: Sight,
  name: string,
  wants: Wants,
): Record<string, string> | undefined {
  const { element } = sight.look;
  const value = shownValue(sight, wants);
  const details: [string, string | null | undefined][] = [];
  if (element instanceof HTMLInputElement && !PLAIN_TYPES.test(element.type))
    details.push(["type", element.type]);
  if (value) details.push(["value", clip(value, wants.textMax)]);
  else if (value === "") {
    const placeholder = squash(element.getAttribute("placeholder") ?? "");
    if (placeholder !== name) details.push(["placeholder", clip(placeholder, 80)]);
  }
  if (name === "") details.push(clueTo(element));
  const given = details.filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

function shownValue(sight: Sight, { reveal, textMax }: Wants): string | null {
  const { element } = sight.look;
  if (element instanceof HTMLSelectElement) return chosenLabels(element).join(", ");
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return `${element.value} of ${element.max}`;
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return fileNames(element).join(", ");
    if (/^(checkbox|radio|button|submit|reset|image)$/.test(element.type)) return null;
  }
  const value = isEditingHost(element) ? seenText(sight, { limit: textMax }) : liveValue(element);
  return value === null ? null : masked(element, value, reveal);
}

/** For a control without a name, such as an icon: what its author called it. */
export function clueTo(element: Element): [string, string | undefined] {
  const inner = element.querySelector("[data-testid], [data-icon], use, img, [class]");
  const clues: [string, string | null | undefined][] = [
    ["href", element.getAttribute("href")?.replace(/^(#|javascript:.*)$/s, "")],
    ["testid", testIdOf(element) || (inner && testIdOf(inner))],
    ["name", element.getAttribute("name")],
    ["id", element.getAttribute("id")],
    [
      "icon",
      inner?.getAttribute("data-icon") ??
        (inner?.getAttribute("href") ?? inner?.getAttribute("src"))?.replace(
          /^data:.*|\?.*|.*[/#]/gs,
          "",
        ),
    ],
    [
      "class",
      squash(`${element.getAttribute("class") ?? ""} ${inner?.getAttribute("class") ?? ""}`),
    ],
  ];
  const [key = "", value] = clues.find(([, each]) => each) ?? [];
  return [key, value ? clip(value, 50) : undefined];
}
