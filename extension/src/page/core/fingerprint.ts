// What makes an element "the same one" to the person who saw it: its own identity, and its row's.
import { isField, isSecret, nameOf, roleOf, testIdOf } from "./aria";
import { squash, textNodes } from "./text";
import { closest, lineOf } from "./tree";

const ROW =
  'tr, li, article, [role="row"], [role="listitem"], [role="article"], [role="treeitem"], [role="option"]';
const DIALOG = 'dialog, [role="dialog"], [role="alertdialog"]';
const BOUNDARY = `body, main, ${DIALOG}`;
const CARD_CLASS = /(^|[\s_-])(row|card|item|tile|entry)($|[\s_-])/i;
const ROW_KEYS = ["data-id", "data-key", "data-row-key", "data-uid"];
const MAX_PIECES = 40;
const MAX_CLIMB = 10;
const MAX_RUN = 16;

/** Text that changes by itself while the row stays the same. */
const TICKING =
  /^(just )?now$|^(about |in )?(\d+|an?) ?(s|m|h|d|(sec|min|hr|second|minute|hour|day)s?)\.? ago$/i;

export interface Fingerprint {
  /** Tag, and a link's address or a field's type and name. */
  kind: string;
  role: string;
  name: string;
  id: string;
  testId: string;
  /** The texts of its row or card; empty if it has none. */
  row: string[];
}

/** Rows are read once for all their controls, during one turn of the event loop. */
let rowTexts = new Map<Element, [Text, string][]>();
let cards = new Map<Element, boolean>();
let lookalikes = new Map<Element, boolean>();

export function forgetRows(): void {
  rowTexts = new Map();
  cards = new Map();
  lookalikes = new Map();
}

export function fingerprintOf(
  element: Element,
  role = roleOf(element),
  name = nameOf(element),
): Fingerprint {
  const detail = (attribute: string) => element.getAttribute(attribute) ?? "";
  return {
    kind: `${element.localName} ${isField(element) ? detail("name") : detail("href")}`,
    role,
    // An unread count, as in "Inbox (3)", does not make it another control.
    name: name.replace(/\s*\(\d+\)$/, ""),
    id: detail("id"),
    testId: testIdOf(element),
    row: rowOf(element),
  };
}

/** Equal for twins. The id is left out, since frameworks make up a new one at each render. */
export function keyOf(print: Fingerprint): string {
  return [print.kind, print.role, print.name, print.testId, ...print.row].join("\n");
}

/** The texts of the nearest row or card that says anything besides the element's own name. */
export function rowOf(element: Element): string[] {
  let climbed = 0;
  let texts: string[] = [];
  // The list of an item that holds only the element. Its other items' counts come and go.
  let menu: Element | null = null;
  for (const ancestor of lineOf(element)) {
    if (ancestor.matches(DIALOG)) return [...texts, ...questionOf(ancestor, element)];
    if (ancestor.matches(BOUNDARY)) break;
    const isRow = ancestor.matches(ROW);

    if (!isRow && (ancestor === element || climbed++ >= MAX_CLIMB || !isCard(ancestor, element)))
      continue;
    const pieces = textsOf(ancestor).filter(
      ([node, text]) =>
        (ancestor === element || !element.contains(node)) &&
        !(/^\(?\d+\)?$/.test(text) && menu?.contains(node)),
    );
    const keys = ROW_KEYS.flatMap((key) => ancestor.getAttribute(key) ?? []);
    const marks = marksOf(ancestor, element);
    texts = [...pieces.map(([, text]) => text), ...keys, ...marks];
    // A group of buttons says nothing about which row it serves.
    if (
      keys.length > 0 ||
      marks.length > 0 ||
      pieces.some(([node]) => !node.parentElement?.closest('button, [role="button"]'))
    )
      return texts;
    if (ancestor.localName === "li") menu ??= ancestor.parentElement;
  }
  return (
    lineOf(element)
      .take(2)
      .map(runOf)
      .find((run) => run.length > 0) ?? texts
  );
}

/** A flat grid has no rows in its markup: a cell's row is what stands beside it, up to its twins. */
function runOf(cell: Element): string[] {
  if (cell.childElementCount > 4 || cell === document.body) return [];
  const isTwin = (node: Node) =>
    node instanceof Element &&
    node.localName === cell.localName &&
    node.childElementCount === cell.childElementCount &&
    (node.isEqualNode(cell) ||
      (node.textContent === cell.textContent && squash(cell.textContent) !== ""));
  const side = (step: "previousSibling" | "nextSibling") => {
    const nodes: Node[] = [];
    let node: Node | null = cell[step];
    for (; node && !isTwin(node) && nodes.length < MAX_RUN; node = node[step]) nodes.push(node);
    return { nodes, endsAtTwin: node !== null && isTwin(node) };
  };

  const [before, after] = [side("previousSibling"), side("nextSibling")];
  if (!before.endsAtTwin && !after.endsAtTwin) return [];
  const { top, bottom } = cell.getBoundingClientRect();
  const isLevel = (node: Node) => {
    const box = node instanceof Element && node.getBoundingClientRect();
    return box && box.top < bottom - 1 && box.bottom > top + 1;
  };
  const words = (nodes: Node[]) =>
    nodes.flatMap((node) =>
      node instanceof Element
        ? textsOf(node).map(([, each]) => each)
        : node instanceof Text
          ? squash(node.data) || []
          : [],
    );
  const level = words([...before.nodes.toReversed(), ...after.nodes].filter(isLevel));
  return level.length > 0 || isField(cell) ? level : words(before.nodes.slice(0, 2).reverse());
}

/** What tells a row from a neighbour whose text is the same: its pictures and its fields' values. */
function marksOf(row: Element, element: Element): string[] {
  let isLookalike = lookalikes.get(row);
  if (isLookalike === undefined) {
    const alike = (other: Element | null) =>
      other?.localName === row.localName && other.textContent === row.textContent;
    isLookalike = alike(row.previousElementSibling) || alike(row.nextElementSibling);
    lookalikes.set(row, isLookalike);
  }
  if (!isLookalike || isField(element)) return [];
  return [...row.querySelectorAll("img, input")].slice(0, MAX_PIECES).flatMap((each) => {
    if (each instanceof HTMLImageElement) return element.contains(each) ? [] : each.alt || [];
    return isSecret(each) || each.matches('[type="checkbox"], [type="radio"]')
      ? []
      : (each as HTMLInputElement).value || [];
  });
}

/** One dialog often serves many rows, and only its question tells which. */
function questionOf(dialog: Element, element: Element): string[] {
  if (isField(element)) return [];
  const texts = textsOf(dialog).filter(([node]) => !element.contains(node));
  return (
    dialog.querySelector("input, textarea, select, [contenteditable], table")
      ? texts.slice(0, 1)
      : texts
  ).map(([, text]) => text);
}

/** A card is repeated beside itself, or is small and called one. */
function isCard(candidate: Element, element: Element): boolean {
  let card = cards.get(candidate);
  if (card === undefined) {
    const alike = (other: Element | null) =>
      other?.localName === candidate.localName &&
      other.classList[0] === candidate.classList[0] &&
      other.firstElementChild?.localName === candidate.firstElementChild?.localName &&
      other.lastElementChild?.localName === candidate.lastElementChild?.localName;
    const named =
      CARD_CLASS.test(candidate.getAttribute("class") ?? "") ||
      ROW_KEYS.some((key) => candidate.hasAttribute(key));
    card =
      (named || alike(candidate.previousElementSibling) || alike(candidate.nextElementSibling)) &&
      textsOf(candidate).length < MAX_PIECES;
    cards.set(candidate, card);
  }
  return card && candidate !== element;
}

function textsOf(row: Element): [Text, string][] {
  let texts = rowTexts.get(row);
  if (!texts) {
    texts = textNodes(row, (each) => !each.hasAttribute("contenteditable"))
      .map((node): [Text, string] => [node, squash(node.data).slice(0, 200)])
      .filter(([, text]) => text !== "" && !TICKING.test(text))
      .take(MAX_PIECES)
      .toArray();
    rowTexts.set(row, texts);
  }
  return texts;
}

/** Where an element without a row stands: a twin elsewhere is only a lookalike. */
export function placeOf(element: Element): string {
  const around = closest(
    element,
    (each) => each !== element && textsOf(each).some(([node]) => !element.contains(node)),
  );
  const first = around && textsOf(around).find(([node]) => !element.contains(node))?.[1];
  return `${lineOf(element)
    .map((each) => each.localName)
    .toArray()
    .join("<")} ${first ?? ""}`;
}
