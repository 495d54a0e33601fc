// Names an element in a way that will find it again on another day.
import { isField, isSecret, nameOf, roleOf, testIdOf } from "../core/aria";
import { rowOf } from "../core/fingerprint";
import { refOf } from "../core/refs";
import { lineOf } from "../core/tree";
import { matchesOf } from "../locate/resolve";
import type { Locator } from "../locate/semantic";

/** As the host's `Control` record. */
export interface Subject {
  ref: number;
  locator?: Locator;
  css?: string;
  nth?: number;
  title: string;
  secret: boolean;
}

type Way = Pick<Subject, "locator" | "css">;

const MAX_NAME = 80;
const MAX_ROW_TEXTS = 4;

/** Frameworks number their ids afresh at each render. */
const GENERATED = /\d{2}|^[:_«]|[:»]$|^(radix|mui|react|ember|headlessui)/;

export function subjectOf(element: Element): Subject {
  const name = nameOf(element);
  const title = name || element.getAttribute("name") || element.id;
  const about = { ref: refOf(element), title: title.slice(0, MAX_NAME), secret: isSecret(element) };
  const ways = waysTo(element, name.length <= MAX_NAME ? name : "");
  const only = ways.find((way) => {
    const found = matches(way);
    return found.length === 1 && found[0] === element;
  });
  if (only) return { ...about, ...only };
  const way = ways.find((each) => matches(each).includes(element)) ?? {
    css: CSS.escape(element.localName),
  };
  return { ...about, ...way, nth: Math.max(0, matches(way).indexOf(element)) };
}

/** The most lasting first. */
function waysTo(element: Element, name: string): Way[] {
  const role = roleOf(element);
  const testid = testIdOf(element);
  const own: (Locator | false | "")[] = [
    name && isField(element) && { label: name },
    name && role && { role, name },
    testid && { testid },
    name && !role && { text: name },
  ];
  const locators = own.filter((each): each is Locator => Boolean(each));
  const row = rowOf(element).filter((text) => text.length <= MAX_NAME && /\p{L}/u.test(text));
  // The longest text of a row, such as its subject, is the likeliest to tell it from the others.
  const telling = row.toSorted((a, b) => b.length - a.length).slice(0, MAX_ROW_TEXTS);
  const base = locators[0] ?? (role ? { role } : undefined);
  const inRow = base ? telling.map((within) => ({ locator: { ...base, within } })) : [];
  const selectors = selectorsOf(element).map((css) => ({ css }));
  // What is named by a row's text is that row, and an id such as row3 would only be its place.
  return [
    ...locators.map((locator) => ({ locator })),
    ...(element.closest("tr, li, [role=row]")
      ? [...inRow, ...selectors]
      : [...selectors, ...inRow]),
    ...(role ? [{ locator: { role } }] : []),
  ];
}

function selectorsOf(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const name = element.getAttribute("name");
  const own = name ? `${tag}[name="${CSS.escape(name)}"]` : tag;
  const anchor = lineOf(element).find((each) => lastingId(each) !== "");
  const anchored =
    anchor && `#${CSS.escape(lastingId(anchor))}${anchor === element ? "" : ` ${own}`}`;
  return [anchor === element && anchored, name && own, anchored].filter((css): css is string =>
    Boolean(css),
  );
}

function lastingId(element: Element): string {
  const id = element.getAttribute("id") ?? "";
  return GENERATED.test(id) ? "" : id;
}

function matches({ locator, css }: Way): Element[] {
  return matchesOf({ locator, word: css, reading: false });
}
