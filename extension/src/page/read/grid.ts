// Lays the cells of an HTML or ARIA table out as the browser does.
import { childrenOf } from "../core/tree";

export const TABLE =
  'table:not([role="presentation"], [role="none"]), [role="table"], [role="grid"], [role="treegrid"]';
const ROW = 'tr, [role="row"]';
const CELL = 'td, th, [role="cell"], [role="gridcell"], [role="columnheader"], [role="rowheader"]';
/** HTML's own limit on `colspan`, which we also apply to what ARIA attributes claim. */
const MAX_SPAN = 1000;
const MAX_COLUMNS = 16_384;

export interface Row {
  element: Element;
  /** Its `aria-rowindex`, or 0. */
  index: number;
  cells: Element[];
}

/** A position in the grid: where its cell starts, or one that the cell covers. */
export interface Slot {
  cell: Element;
  covered: boolean;
}

export function numberIn(element: Element, attribute: string): number {
  return Number.parseInt(element.getAttribute(attribute) ?? "", 10) || 0;
}

/** The table's own rows in the order shown, and how many rows of data the page has hidden. */
export function rowsOf(table: Element): { rows: Row[]; hidden: number } {
  const all = partsOf(table, ROW);
  const rows = all.filter(isDisplayed).map((element) => ({
    element,
    index: numberIn(element, "aria-rowindex"),
    cells: partsOf(element, CELL).filter(isDisplayed),
  }));
  const hidden = all.filter((row) => !isDisplayed(row) && !inHead(row)).length;
  if (rows.length > 0 && rows.every((row) => row.index > 0)) return { rows: byIndex(rows), hidden };
  const rank = ({ element }: Row) =>
    ({ thead: -1, tfoot: 1 })[element.parentElement?.localName ?? ""] ?? 0;
  return { rows: rows.sort((a, b) => rank(a) - rank(b)), hidden };
}

/** One sparse array of slots for each row. */
export function layOut(rows: Row[]): (Slot | undefined)[][] {
  const grid = rows.map((): (Slot | undefined)[] => []);
  for (const [y, row] of rows.entries()) {
    const line = grid[y] ?? [];
    let x = 0;
    for (const cell of row.cells) {
      const stated = numberIn(cell, "aria-colindex");
      if (stated > 0 && stated <= MAX_COLUMNS && !line[stated - 1]) x = stated - 1;
      while (line[x]) x++;
      const { across, down } = spanOf(cell);
      for (let dy = 0; dy < down && continuesGroup(row, rows[y + dy]); dy++) {
        const spanned = grid[y + dy] ?? [];
        for (let dx = 0; dx < across; dx++) spanned[x + dx] ??= { cell, covered: dx + dy > 0 };
      }
      x += across;
    }
  }
  return grid;
}

/** How many of the first rows name the columns. */
export function headerCount(rows: Row[]): number {
  const first = rows.findIndex((row) => !isHeader(row));
  return first < 0 ? rows.length : first;
}

function isHeader({ element, cells }: Row): boolean {
  if (inHead(element)) return true;
  const names = (cell: Element) =>
    cell.matches('th:not([scope^="row" i], [role="rowheader"]), [role="columnheader"]');
  // A lone wide cell below the header titles a group of rows.
  if (cells.length === 1 && element.closest("table")?.tHead) return false;
  return (
    cells.some(names) && cells.every((cell, x) => names(cell) || (x === 0 && isCorner(cell, cells)))
  );
}

function inHead(row: Element): boolean {
  return row.parentElement?.localName === "thead";
}

function isCorner(cell: Element, cells: Element[]): boolean {
  return cells.length > 1 && !cell.textContent?.trim();
}

function spanOf(cell: Element): { across: number; down: number } {
  if (cell instanceof HTMLTableCellElement)
    return { across: cell.colSpan, down: cell.rowSpan || Number.POSITIVE_INFINITY };
  const span = (name: string) => Math.min(MAX_SPAN, Math.max(1, numberIn(cell, name)));
  return { across: span("aria-colspan"), down: span("aria-rowspan") };
}

/** A `rowspan` ends with its `thead` or `tbody`. */
function continuesGroup(row: Row, later: Row | undefined): boolean {
  if (!later) return false;
  return row.element.localName !== "tr" || later.element.parentNode === row.element.parentNode;
}

/** A grid that pins columns splits each row over several elements, and recycles them in any order. */
function byIndex(rows: Row[]): Row[] {
  const column = (cell: Element) => numberIn(cell, "aria-colindex");
  return [...Map.groupBy(rows, (row) => row.index).values()]
    .map((parts) => ({
      ...(parts[0] as Row),
      cells: parts.flatMap((part) => part.cells).sort((a, b) => column(a) - column(b)),
    }))
    .sort((a, b) => a.index - b.index);
}

/** The nearest descendants that match, outside any nested table. */
function partsOf(parent: Element, selector: string, found: Element[] = []): Element[] {
  for (const node of childrenOf(parent)) {
    if (!(node instanceof Element)) continue;
    if (node.matches(selector)) found.push(node);
    else if (!node.matches(TABLE)) partsOf(node, selector, found);
  }
  return found;
}

export function isDisplayed(element: Element): boolean {
  return element.checkVisibility() || getComputedStyle(element).display === "contents";
}
