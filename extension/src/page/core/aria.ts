// The one notion of role, name and state, for seeing, locating, acting and recording.
import { getAriaChecked, getAriaRole } from "ivya/utils";
import { imageOf } from "./image-map";
import { isListenedTo } from "./listened";
import { lookOf, withLooks } from "./look";
import { attribute, contentName, givenName, LONGEST_NAME, SHORT_NAME, withLabels } from "./name";
import { closest, contains, parentOf, withShadowRoots } from "./tree";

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
const WITHOUT_ROLE = new Set("div span b i small label path br".split(" "));

/** A "show password" button turns a secret into a text field; it stays a secret. */
const knownSecrets = new WeakSet<Element>();

/** Caches labels and shadow roots for the synchronous part of `work`, while the page stands still. */
export function withAriaCaches<T>(work: () => T): T {
  return withLabels(() => withShadowRoots(work));
}

export function isEditingHost(element: Element): boolean {
  return (
    (element.hasAttribute("contenteditable") || element.localName === "body") &&
    element instanceof HTMLElement &&
    element.isContentEditable &&
    (element.localName === "body" || !element.parentElement?.isContentEditable)
  );
}

/** The ARIA role, or "" for an element that has none. */
export function roleOf(element: Element): string {
  const tag = element.localName;
  const role = element.hasAttribute("role") ? getAriaRole(element) : nativeRole(element, tag);
  if (role && role !== "presentation" && role !== "none" && role !== "generic") return role;
  if (isEditingHost(element)) return "textbox";
  if (tag === "summary") return "button";
  return element instanceof HTMLInputElement && element.type !== "hidden" ? "textbox" : "";
}

/** The library is slow, so it is not asked about the tags that most of a page is made of. */
function nativeRole(element: Element, tag: string): string | null {
  if (WITHOUT_ROLE.has(tag)) return "";
  if (tag === "button" || tag === "time") return tag;
  if (tag === "a" && element.hasAttribute("href")) return "link";
  if ((tag === "td" || tag === "tr") && element.closest("table")?.hasAttribute("role") === false)
    return tag === "td" ? "cell" : "row";
  return getAriaRole(element);
}

/** The accessible name. An element that is no field and has none is named by its text. */
export function nameOf(element: Element): string {
  return withLooks(() => {
    const look = lookOf(element);
    look.name ??=
      givenName(element) ||
      (isField(element)
        ? hintOf(element)
        : contentName(element, isWidget(element) ? LONGEST_NAME : SHORT_NAME) ||
          attribute(element, "title"));
    return look.name;
  });
}

function hintOf(field: Element): string {
  return (
    attribute(field, "title") ||
    attribute(field, "placeholder") ||
    attribute(field, "aria-placeholder") ||
    attribute(field, "data-placeholder")
  );
}

/** Its name, unless that would come from its content. */
export function labelOf(element: Element): string {
  return givenName(element) || attribute(element, "title");
}

/** Holds a value, which is no part of its name. */
export function isField(element: Element): boolean {
  const tag = element.localName;
  return tag === "input" || tag === "textarea" || tag === "select" || isEditingHost(element);
}

/** A control by its tag or role. */
export function isWidget(element: Element): boolean {
  return isWidgetRole(roleOf(element));
}

export function isWidgetRole(role: string): boolean {
  return CONTROL_ROLES.has(role);
}

/** Anything that a person can operate, also if only a handler or the cursor says so. */
export function isControl(element: Element): boolean {
  return isWidget(element) || isMarkedAsControl(element);
}

/** By a handler or the cursor. */
export function isMarkedAsControl(element: Element): boolean {
  if (isListenedTo(element)) return true;
  if (lookOf(element).cursor !== "pointer" || element.matches("html, body")) return false;
  const parent = parentOf(element);
  return !parent || lookOf(parent).cursor !== "pointer";
}

/** Has a box with an area. A transparent element counts, since it still takes clicks. */
export function isVisible(element: Element): boolean {
  if (element instanceof HTMLOptionElement)
    return isVisible(element.closest("select") ?? document.body);
  const image = imageOf(element);
  if (image) return isVisible(image);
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

export function modalOver(element: Element): Element | undefined {
  const modal = [...document.querySelectorAll('dialog:modal, [aria-modal="true"]')].findLast(
    isVisible,
  );
  return modal && !contains(modal, element) ? modal : undefined;
}

/** Behind a modal, or otherwise put out of reach by the page. */
export function isShutOut(element: Element): boolean {
  if (modalOver(element)) return true;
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
