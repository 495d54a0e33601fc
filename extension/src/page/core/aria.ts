// The one notion of role, name and state, for seeing, locating, acting and recording.
import {
  beginAriaCaches,
  endAriaCaches,
  getAriaChecked,
  getAriaRole,
  getElementAccessibleName,
} from "ivya/utils";
import { renderedText, squash } from "./text";
import { closest, parentOf } from "./tree";

const CONTROL_ROLES = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
  searchbox slider spinbutton switch tab textbox treeitem`.split(/\s+/),
);
const CHECKABLE_ROLES = new Set([
  "checkbox",
  "radio",
  "switch",
  "menuitemcheckbox",
  "menuitemradio",
]);
const SECRET_AUTOCOMPLETE =
  /\b(current-password|new-password|one-time-code|cc-(number|csc|exp\S*))\b/i;
const SECRET_NAME =
  /(^|[^a-z])(pass(word|wd|code)|otp|totp|pin|cvv2?|cvc|csc|(card|cc)[-_ ]?(number|num|no))($|[^a-z])/i;
const NAME_FROM_TEXT = 80;

/** Elements on which the host has found a pointer listener, which no script can see. */
export const listening = new WeakSet<Element>();

/** A "show password" button turns a secret into a text field; it stays a secret. */
const knownSecrets = new WeakSet<Element>();

/** Caches roles and names for the synchronous part of `work`, during which the page stands still. */
export function withAriaCaches<T>(work: () => T): T {
  beginAriaCaches();
  try {
    return work();
  } finally {
    endAriaCaches();
  }
}

export function isEditingHost(element: Element): boolean {
  return (
    element instanceof HTMLElement &&
    element.isContentEditable &&
    (element === document.body || !element.parentElement?.isContentEditable)
  );
}

/** The ARIA role, or "" for an element that has none. */
export function roleOf(element: Element): string {
  const role = getAriaRole(element);
  if (role && role !== "presentation" && role !== "none" && role !== "generic") return role;
  if (isEditingHost(element)) return "textbox";
  if (element.localName === "summary") return "button";
  return element instanceof HTMLInputElement && element.type !== "hidden" ? "textbox" : "";
}

/** The accessible name. An element that is no field and has none is named by its text. */
export function nameOf(element: Element): string {
  const name = squash(getElementAccessibleName(element, false)) || hiddenName(element);
  if (name || isField(element))
    return name || squash(element.getAttribute("aria-placeholder") ?? "");
  return renderedText(element, NAME_FROM_TEXT);
}

/** The name that its author gave it, as opposed to one that comes from its content. */
export function labelOf(element: Element): string {
  const given = element.matches("[aria-label], [aria-labelledby], fieldset, table:has(> caption)");
  return given
    ? squash(getElementAccessibleName(element, false))
    : (element.getAttribute("title") ?? "");
}

/** ARIA gives no name to what is hidden from it, such as the input of a styled checkbox. */
function hiddenName(element: Element): string {
  return roleOf(element) ? squash(getElementAccessibleName(element, true)) : "";
}

/** Holds a value, which is no part of its name. */
export function isField(element: Element): boolean {
  return element.matches("input, textarea, select") || isEditingHost(element);
}

/** A control by its tag or role. */
export function isWidget(element: Element): boolean {
  return CONTROL_ROLES.has(roleOf(element));
}

/** Anything that a person can operate, also if only a handler or the cursor says so. */
export function isControl(element: Element): boolean {
  if (isWidget(element)) return true;
  if (element === document.body || element === document.documentElement) return false;
  if (listening.has(element) || element.hasAttribute("onclick")) return true;
  if (getComputedStyle(element).cursor !== "pointer") return false;
  const parent = parentOf(element);
  return !parent || getComputedStyle(parent).cursor !== "pointer";
}

/** Has a box with an area. A transparent element counts, since it still takes clicks. */
export function isVisible(element: Element): boolean {
  if (element instanceof HTMLOptionElement)
    return isVisible(element.closest("select") ?? document.body);
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return getComputedStyle(element).display === "contents" && hasArea(contentBox(element));
  }
  if (hasArea(element.getBoundingClientRect())) return true;
  return getComputedStyle(element).overflow === "visible" && hasArea(contentBox(element));
}

/** The box around an element's children, for one that has no box of its own. */
export function contentBox(element: Element): DOMRect {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

function hasArea(box: DOMRect): boolean {
  return box.width > 0 && box.height > 0;
}

/** Disabled itself, or as a part of a disabled control or group. */
export function isDisabled(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control?.matches(":disabled")) return true;
  const decider = closest(element, (each) =>
    each.matches(":disabled:not(fieldset), [aria-disabled]"),
  );
  return decider?.matches(':disabled, [aria-disabled="true" i]') ?? false;
}

/** Behind a modal, or otherwise put out of reach by the page. */
export function isShutOut(element: Element): boolean {
  const modal = [...document.querySelectorAll('dialog:modal, [aria-modal="true"]')].findLast(
    isVisible,
  );
  if (modal && !closest(element, (each) => each === modal)) return true;
  return closest(element, (each) => each.matches('[inert], [aria-hidden="true"]')) !== undefined;
}

/** Undefined for an element that cannot be checked. */
export function checkedOf(element: Element): boolean | "mixed" | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    return element.indeterminate ? "mixed" : element.checked;
  }
  return CHECKABLE_ROLES.has(roleOf(element)) ? getAriaChecked(element) : undefined;
}

/** A password, one-time code, card or hidden field, whose value stays out of output. */
export function isSecret(element: Element): boolean {
  if (knownSecrets.has(element)) return true;
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
    return false;
  if (/^(checkbox|radio|button|submit|reset|image|file)$/.test(element.type)) return false;
  const secret =
    /^(password|hidden)$/.test(element.type) ||
    SECRET_AUTOCOMPLETE.test(element.getAttribute("autocomplete") ?? "") ||
    SECRET_NAME.test(`${element.name} ${element.id}`.replace(/([a-z])([A-Z])/g, "$1 $2")) ||
    !/^(none)?$/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
  if (secret) knownSecrets.add(element);
  return secret;
}

export function testIdOf(element: Element): string {
  return (
    element.getAttribute("data-testid") ??
    element.getAttribute("data-test") ??
    element.getAttribute("data-test-id") ??
    element.getAttribute("test-id") ??
    ""
  );
}
