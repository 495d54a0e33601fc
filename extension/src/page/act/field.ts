// Finding the field that a target means, and taking the focus there.
import { checkedOf, isEditingHost, isVisible } from "../core/aria";
import { describe, phrase } from "../core/describe";
import { never, notYet } from "../core/refusal";
import { noteAction } from "../core/subject";
import { allElements, contains, focusedElement } from "../core/tree";
import { isProxy } from "./proxy";
import { requireEnabled, requireInReach, requireVisible } from "./ready";

const NOT_TEXT = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

export type TextField = HTMLInputElement | HTMLTextAreaElement;

export function isTextField(element: Element): element is TextField {
  return (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && !NOT_TEXT.test(element.type))
  );
}

/** The element itself, its label's control, or the only such thing inside a wrapper or component. */
export function meantBy(element: Element, fits: (each: Element) => boolean): Element | undefined {
  if (fits(element)) return element;
  if (element instanceof HTMLLabelElement && element.control)
    return fits(element.control) ? element.control : undefined;
  if (element === document.body || element === document.documentElement) return undefined;
  const inside = allElements(element).filter(fits);
  const shown =
    inside.length > 1
      ? inside.filter((each) => isVisible(each) && each.getAttribute("aria-hidden") !== "true")
      : inside;
  return shown.length === 1 ? shown[0] : undefined;
}

export function fieldOf(element: Element): HTMLElement {
  const editable = element instanceof HTMLElement && element.isContentEditable;
  const field = editable
    ? element
    : meantBy(element, (each) => isTextField(each) || isEditingHost(each) || isProxy(each));
  if (field instanceof HTMLElement) return field;
  const verb =
    element.localName === "select"
      ? "select"
      : checkedOf(element) !== undefined
        ? "check"
        : element.matches("[type=file]")
          ? "upload"
          : "";
  throw never(
    "not_editable",
    `The ${phrase(element)} takes no text.${verb && ` Use \`${verb}\`.`}`,
  );
}

export function requireWritable(field: HTMLElement): void {
  if (!isProxy(field)) requireVisible(field);
  requireEnabled(field);
  requireInReach(field);
  if ((isTextField(field) && field.readOnly) || field.getAttribute("aria-readonly") === "true") {
    throw notYet("not_editable", `The ${phrase(field)} is read-only.`);
  }
}

export function hasFocus(element: Element): boolean {
  const focused = focusedElement();
  if (!focused) return false;
  return (
    contains(element, focused) ||
    (element instanceof HTMLElement &&
      element.isContentEditable &&
      isEditingHost(focused) &&
      focused.contains(element))
  );
}

export function takeFocus(element: HTMLElement | SVGElement): void {
  noteAction();
  const before = focusedElement();
  let host: Element = element;
  while (
    host instanceof HTMLElement &&
    host.isContentEditable &&
    !isEditingHost(host) &&
    host.parentElement
  )
    host = host.parentElement;
  (host as HTMLElement).focus();
  if (hasFocus(element)) return;
  const holder = focusedElement();
  if (!holder || holder === before || holder === document.body) {
    throw notYet(
      "focus_lost",
      `The ${phrase(element)} does not take the focus. It may be behind a dialog.`,
    );
  }
  throw never(
    "focus_lost",
    `The page moved the focus from the ${phrase(element)} to ${phrase(holder)}.`,
    { candidates: [describe(holder)] },
  );
}
