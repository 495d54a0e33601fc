import { childrenOf } from "./tree";

export const MASK = "••••";

export const DATE_FORMATS: Record<string, string> = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  month: "YYYY-MM",
  week: "YYYY-W##",
};

/** The live value of a field or editor, or null for anything else. Check `isSecret` before showing it. */
export function liveValue(element: Element): string | null {
  if (
    element instanceof HTMLInputElement ||
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement
  ) {
    return element.value;
  }
  if (element instanceof HTMLElement && element.isContentEditable) {
    return editorText(element)
      .replace(/\n$/, "")
      .replace(/[\u200b\ufeff]/g, "")
      .replaceAll("\u00a0", " ");
  }
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow");
}

/** One line for each block. `innerText` would double the breaks between paragraphs. */
function editorText(element: Element): string {
  let text = "";
  for (const node of childrenOf(element)) {
    if (node instanceof Text) text += node.data;
    if (
      !(node instanceof Element) ||
      node.matches('[aria-hidden="true"], [data-slate-placeholder]')
    )
      continue;
    const { display } = getComputedStyle(node);
    if (node.localName === "br") text += "\n";
    else if (/^(inline|contents)/.test(display)) text += editorText(node);
    else if (display !== "none") {
      if (text && !text.endsWith("\n")) text += "\n";
      text += `${editorText(node).replace(/\n$/, "")}\n`;
    }
  }
  return text;
}
