// Code editors draw their text themselves, and take input through an element that holds none of it.
// What they all have is a clipboard handler. These events do not touch the system's clipboard.
import { isSeen } from "../core/sight";

export function isProxy(element: Element): boolean {
  return (
    (element as { editContext?: object }).editContext != null ||
    (element instanceof HTMLTextAreaElement &&
      element.checkVisibility() &&
      [element, element.parentElement].some(floats) &&
      !isSeen(element))
  );
}

/** Unlike typing, this sets off no indenting and no closing of brackets. False if it was ignored. */
export function pasteInto(proxy: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return !send(proxy, "paste", clipboardData);
}

export function selectedText(proxy: Element): string {
  const clipboardData = new DataTransfer();
  send(proxy, "copy", clipboardData);
  return clipboardData.types.length > 0
    ? clipboardData.getData("text/plain")
    : ((proxy as HTMLTextAreaElement).value ?? "");
}

function floats(element: Element | null): boolean {
  return element !== null && /absolute|fixed/.test(getComputedStyle(element).position);
}

function send(proxy: Element, type: string, clipboardData: DataTransfer): boolean {
  return proxy.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}
