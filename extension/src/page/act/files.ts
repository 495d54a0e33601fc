// Uploads, and the way in for files that Chrome will not read from disk for us.
import { isWidget } from "../core/aria";
import { phrase } from "../core/describe";
import { received } from "../core/handed";
import { elementOf, type Handle, refOf } from "../core/refs";
import { never } from "../core/refusal";
import { nextTask } from "../core/time";
import { closest } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { meantBy } from "./field";
import { requireEnabled } from "./ready";

interface FileInfo {
  name: string;
  type: string;
}

let chunks: Uint8Array<ArrayBuffer>[][] = [];
/** Noted when `change` fires, since many pages then empty the input. */
let delivered: string[] | undefined;

function isFileInput(element: Element | null | undefined): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === "file";
}

export const inspectUpload = onTarget((element, { count }: { count: number }) => {
  const input = meantBy(element, isFileInput);
  if (isFileInput(input)) return { input: prepare(input, count) };
  if (
    element.matches("input, textarea, select, a[href]:not([href^='#'], [href^='javascript:'])") ||
    (element instanceof HTMLButtonElement && element.type === "submit" && element.form)
  ) {
    // Pressing it to see whether it opens a chooser would send the form or leave the page.
    throw never("not_file_input", `The ${phrase(element)} takes no files.`);
  }
  return {
    button: closest(element, isWidget) !== undefined && !(element as HTMLElement).isContentEditable,
  };
});

/** The input for which the page asked Chrome to show a file chooser. */
export function chosenInput({ count }: { count: number }) {
  const [input] = received("chooser");
  if (!isFileInput(input)) throw never("not_file_input", "The page's file chooser has no input.");
  return prepare(input, count);
}

function prepare(input: HTMLInputElement, count: number) {
  requireEnabled(input);
  if (count > 1 && !input.multiple)
    throw never("not_file_input", `The ${phrase(input)} takes one file.`);
  kept = input;
  delivered = undefined;
  const note = () => {
    delivered ??= [...(input.files ?? [])].map((file) => file.name);
  };
  for (const type of ["input", "change"])
    input.addEventListener(type, note, { capture: true, once: true });
  return { ref: refOf(input), multiple: input.multiple, accept: input.accept || undefined };
}

/** A chooser's input is often in no document, and nothing else would keep it alive. */
let kept: HTMLInputElement | undefined;

export async function fileReport(): Promise<string[]> {
  await nextTask();
  const names = delivered ?? [...(kept?.files ?? [])].map((file) => file.name);
  kept = undefined;
  return names;
}

export function addBytes({
  file,
  first,
  base64,
}: {
  file: number;
  first: boolean;
  base64: string;
}): void {
  if (first && file === 0) chunks = [];
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  chunks[file] = [...(chunks[file] ?? []), bytes];
}

export function setBytes({ input, files }: { input: Handle; files: FileInfo[] }): void {
  const element = elementOf(input);
  if (!isFileInput(element)) throw never("not_found", "The file input has left the page.");
  element.files = transferOf(files).files;
  chunks = [];
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Drops only where the page has said, by cancelling `dragover`, that it takes a drop. */
export const dropBytes = onTarget((element, { files }: { files: FileInfo[] }) => {
  const box = element.getBoundingClientRect();
  const init = {
    dataTransfer: transferOf(files),
    bubbles: true,
    cancelable: true,
    composed: true,
    clientX: box.x + box.width / 2,
    clientY: box.y + box.height / 2,
  };
  const refused = (type: string) => element.dispatchEvent(new DragEvent(type, init));
  refused("dragenter");
  refused(refused("dragover") ? "dragleave" : "drop");
});

function transferOf(files: FileInfo[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const [i, { name, type }] of files.entries())
    transfer.items.add(new File(chunks[i] ?? [], name, { type }));
  return transfer;
}
