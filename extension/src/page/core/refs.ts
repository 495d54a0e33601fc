// Ids for elements. They live in our world, so the page carries no trace of them.
import { isField } from "./aria";
import { type Fingerprint, fingerprintOf, keyOf, placeOf } from "./fingerprint";
import { documentId } from "./message";
import { never, notYet } from "./refusal";
import { type Subject, subjectOf, turnedTo } from "./subject";
import { allElements } from "./tree";

export interface Handle {
  document: string;
  id: number;
}

export type MatchLevel = "exact" | "stable" | "reidentified";

interface Entry {
  id: number;
  element: WeakRef<Element>;
  print: Fingerprint;
  key: string;
  place: string;
  subject?: Subject;
}

const MAX_ENTRIES = 250_000;
const SEE_AGAIN = { hint: ["state"] };

const entries = new Map<number, Entry>();
const byElement = new WeakMap<Element, Entry>();
/** Null where several elements share a key, so that none can stand in for another. */
const byKey = new Map<string, Entry | null>();
let lastId = 0;

/**
 * The element's id, which a `Ref` field in the host turns into the session's number. It keeps its
 * id while it means the same thing; a node that is recycled for another row gets a new one.
 */
export function refOf(element: Element, role?: string, name?: string): number {
  const entry = entryOf(element, role, name);
  entry.subject = entry.print.row.length > 0 ? undefined : subjectOf(element);
  return entry.id;
}

function entryOf(element: Element, role?: string, name?: string): Entry {
  const print = fingerprintOf(element, role, name);
  const key = keyOf(print);
  const own = byElement.get(element);
  if (own?.element.deref() === element && (own.key === key || hasOnlyDrifted(own, print, key)))
    return own;
  const place = print.row.length > 0 ? "" : placeOf(element);
  const twin = byKey.get(key);
  if (twin && twin.place === place && !holdsItsElement(twin)) return adopt(twin, element);
  const entry = { id: ++lastId, element: new WeakRef(element), print, key, place };
  entries.set(entry.id, adopt(entry, element));
  byKey.set(key, twin === null || (twin && holdsItsElement(twin)) ? null : entry);
  if (entries.size > MAX_ENTRIES) forgetOldest();
  return entry;
}

/** The node behind a handle, whatever it shows now. */
export function elementOf(handle: Handle): Element | undefined {
  return handle.document === documentId ? entries.get(handle.id)?.element.deref() : undefined;
}

/** The element that the handle meant when it was given out, or a refusal. */
export function resolveRef(
  handle: Handle,
  reading: boolean,
): { element: Element; level: MatchLevel } {
  const entry = handle.document === documentId ? entries.get(handle.id) : undefined;
  if (!entry)
    throw never("not_found", "This ref belongs to a page that has since been left.", SEE_AGAIN);
  const node = entry.element.deref();
  const element = node?.isConnected ? node : undefined;
  const print = element && fingerprintOf(element);
  const heading = element && !reading && turnedTo(entry.subject, element);
  if (heading)
    throw never(
      "stale_ref",
      `The ${entry.print.role || "element"} now stands under ${JSON.stringify(heading)}.`,
      SEE_AGAIN,
    );
  if (element && print && keyOf(print) === entry.key) return { element, level: "exact" };
  const twin = findTwin(entry);
  if (twin) {
    adopt(entry, twin);
    return { element: twin, level: "reidentified" };
  }
  const was = `${entry.print.role || "element"} ${JSON.stringify(entry.print.name)}`;
  if (!element || !print)
    throw notYet("not_found", `The ${was} is no longer on the page.`, SEE_AGAIN);
  if (hasOnlyDrifted(entry, print, keyOf(print)) || (reading && sameRow(entry.print, print))) {
    return { element, level: "stable" };
  }
  const change = sameRow(entry.print, print)
    ? `is now ${JSON.stringify(print.name)}`
    : "is now in a row that reads differently";
  throw never("stale_ref", `What was the ${was} ${change}.`, SEE_AGAIN);
}

/** The same node, changed in a way that leaves no doubt which thing it stands for. */
function hasOnlyDrifted(entry: Entry, now: Fingerprint, key: string): boolean {
  const was = entry.print;
  const sameId = was.id === now.id && was.testId === now.testId;
  const element = entry.element.deref();
  const toggles = element?.matches("[aria-pressed], [aria-expanded]") === true;
  const renamed =
    sameId && (was.id !== "" || was.testId !== "") && (toggles || isRewording(was.name, now.name));
  const relabelled = element !== undefined && isField(element) && sameId && was.id !== "";
  const sameSelf = was.name === now.name || ((renamed || relabelled) && !byKey.has(key));
  return (
    was.kind === now.kind &&
    sameSelf &&
    (sameRow(was, now) || (hasGrown(was.row, now.row) && !byKey.has(key)))
  );
}

/** "Save" and "Save changes", but not "Next" and "Pay", nor "Row 1" and "Row 12". */
function isRewording(was: string, now: string): boolean {
  const [short, long] = was.length < now.length ? [was, now] : [now, was];
  return long.startsWith(short) && /\D$/.test(short);
}

function sameRow(was: Fingerprint, now: Fingerprint): boolean {
  return was.row.length === now.row.length && was.row.every((text, i) => text === now.row[i]);
}

/** The row gained text, such as a validation message or buttons that show on hover. */
function hasGrown(was: string[], now: string[]): boolean {
  return was.length > 0 && was[0] === now[0] && was.every((text) => now.includes(text));
}

function findTwin(entry: Entry): Element | undefined {
  if (byKey.get(entry.key) !== entry) return undefined;
  const tag = entry.print.kind.split(" ", 1)[0];
  const twins = allElements().filter(
    (each) =>
      each.localName === tag &&
      keyOf(fingerprintOf(each)) === entry.key &&
      (entry.place === "" || placeOf(each) === entry.place),
  );
  return twins.length === 1 ? twins[0] : undefined;
}

function holdsItsElement(entry: Entry): boolean {
  const element = entry.element.deref();
  return element?.isConnected === true && keyOf(fingerprintOf(element)) === entry.key;
}

function adopt(entry: Entry, element: Element): Entry {
  entry.element = new WeakRef(element);
  byElement.set(element, entry);
  return entry;
}

function forgetOldest(): void {
  for (const entry of entries.values().take(MAX_ENTRIES / 10)) {
    entries.delete(entry.id);
    if (byKey.get(entry.key) === entry) byKey.delete(entry.key);
    const element = entry.element.deref();
    if (element) byElement.delete(element);
  }
}
