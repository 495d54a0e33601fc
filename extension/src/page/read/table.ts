// Finds a table and reads its cells, with whatever shows that rows are missing.
import { isDisabled, isVisible, nameOf } from "../core/aria";
import { phrase } from "../core/describe";
import { withLooks } from "../core/look";
import { never, notYet } from "../core/refusal";
import { isSeen } from "../core/sight";
import { allElements, closest, lineOf } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { cellText } from "./cell-text";
import { headerCount, layOut, numberIn, type Row, rowsOf, type Slot, TABLE } from "./grid";

const MAX_POSITIONS = 5_000_000;
const PAGER = /^\W*((go to )?next( page)?|older|(load|show) more\b.*|下一页|加载更多)\W*$|^[›»>]$/i;

interface Range {
  offset: number;
  limit: number;
}

interface Table {
  element: Element;
  rows: Row[];
  hidden: number;
  size: number;
}

export function largestTable(): { size: number } {
  return { size: largest(tablesIn(document))?.size ?? 0 };
}

export function readTable(range: Range) {
  const table = largest(tablesIn(document));
  if (!table) throw notYet("not_found", "The page shows no table.");
  return withLooks(() => read(table, range));
}

export const readTableAt = onTarget((element, range: Range) => {
  const around = closest(element, (each) => each.matches(`table, ${TABLE}`));
  const table = (around !== element && largest(tablesIn(element))) || (around && measure(around));
  if (!table) throw notYet("not_found", `The ${phrase(element)} is no table and holds none.`);
  if (!isSeen(table.element)) throw notYet("not_visible", "The table is hidden.");
  return withLooks(() => read(table, range));
});

function tablesIn(root: ParentNode): Element[] {
  return allElements(root).filter((each) => each.matches(TABLE) && isSeen(each));
}

function measure(element: Element): Table {
  const { rows, hidden } = rowsOf(element);
  // A cell that holds a table lays the page out, and is no data.
  const cells = rows.flatMap((row) => row.cells);
  const size = element.querySelector(TABLE)
    ? cells.filter((cell) => !cell.querySelector(TABLE)).length
    : cells.length;
  return { element, rows, hidden, size };
}

function largest(tables: Element[]): Table | undefined {
  return tables.map(measure).sort((a, b) => b.size - a.size)[0];
}

function read(table: Table, { offset, limit }: Range) {
  const own = table.rows.filter((row) => !isSpacer(row));
  const rows = headerCount(own) > 0 ? own : [...detachedHeader(table.element, own), ...own];
  const grid = layOut(rows);
  const headers = headerCount(rows);
  const columns = usedColumns(grid);
  if (columns.length * grid.length > MAX_POSITIONS)
    throw never("invalid_value", `The table has more than ${MAX_POSITIONS} cells.`);
  const textAt = (slot?: Slot) => (slot?.covered ? null : slot ? cellText(slot.cell) : "");
  return {
    columns: headers > 0 ? columns.map((x) => columnName(grid.slice(0, headers), x)) : [],
    rows: grid
      .slice(headers + offset, headers + offset + limit)
      .map((line) => columns.map((x) => textAt(line[x]))),
    rendered: grid.length - headers,
    signs: {
      statedRows: statedRows(table.element, rows, headers),
      missingColumns:
        Math.max(numberIn(table.element, "aria-colcount"), (columns.at(-1) ?? -1) + 1) -
        columns.length,
      hiddenRows: table.hidden,
      busy: closest(table.element, (each) => each.ariaBusy === "true") !== undefined,
      blankSpace: own.length < table.rows.length || hasBlankSpace(own),
      pager: pagerNear(table.element),
    },
  };
}

/** Columns that a wide grid has not rendered are left out, rather than shown as empty. */
function usedColumns(grid: (Slot | undefined)[][]): number[] {
  const used: boolean[] = [];
  for (const line of grid) for (let x = 0; x < line.length; x++) if (line[x]) used[x] = true;
  return Object.keys(used).map(Number);
}

/** The names above a column, the widest first; null if no header cell starts in it. */
function columnName(header: (Slot | undefined)[][], x: number): string | null {
  const slots = header.flatMap((line) => line[x] ?? []);
  if (slots.length > 0 && slots.every((slot) => slot.covered)) return null;
  const cells = new Set(slots.map((slot) => slot.cell));
  return [...cells].map(cellText).filter(Boolean).join(" / ");
}

/** The data rows that the table says it has; -1 if it says that it does not know. */
function statedRows(table: Element, rows: Row[], headers: number): number | undefined {
  const stated = numberIn(table, "aria-rowcount");
  if (stated < 0) return -1;
  const last = Math.max(stated, rows.at(-1)?.index ?? 0);
  return last > 0 ? last - headers : undefined;
}

/** Widgets with a fixed header put it in a table of its own, just above the body's. */
function detachedHeader(body: Element, bodyRows: Row[]): Row[] {
  const around = lineOf(body)
    .take(6)
    .find((each) => each.previousElementSibling?.querySelector("thead, th"));
  const above = around?.previousElementSibling;
  const header = above && (above.matches(TABLE) ? above : above.querySelector(TABLE));
  const rows = header ? rowsOf(header).rows : [];
  const left = (row?: Row) => row?.cells.at(1)?.getBoundingClientRect().left ?? 0;
  const aligned = Math.abs(left(rows[0]) - left(bodyRows[0])) < 3;
  return aligned && headerCount(rows) === rows.length ? rows : [];
}

/** The tall, empty row by which a virtual table stands in for those that it has not rendered. */
function isSpacer({ element, cells }: Row): boolean {
  if (cells.length > 1 || element.textContent?.trim() || cells[0]?.firstElementChild) return false;
  return element.getBoundingClientRect().height > 100;
}

/** Whether the rows take up only a small part of the box that scrolls them. */
function hasBlankSpace(rows: Row[]): boolean {
  const [first, last] = [rows[0]?.element, rows.at(-1)?.element];
  if (!first || !last) return false;
  const height = last.getBoundingClientRect().bottom - first.getBoundingClientRect().top;
  const text = last.closest(TABLE)?.textContent?.trim().length ?? 0;
  return lineOf(last)
    .drop(1)
    .take(5)
    .some(
      (each) =>
        each.scrollHeight > Math.max(2 * height, 1.5 * innerHeight) &&
        (each.textContent?.trim().length ?? 0) <= text,
    );
}

/** The name of a working control near the table that leads to more rows. */
function pagerNear(table: Element): string | undefined {
  const around = lineOf(table).take(4).toArray().at(-1) ?? table;
  const controls = [...around.querySelectorAll('a[href], button, [role="button"]')];
  const pager = controls.findLast(
    (each) =>
      !table.contains(each) &&
      (each.matches('[rel~="next"]') ||
        PAGER.test(each.ariaLabel ?? each.textContent?.trim() ?? "")) &&
      isVisible(each) &&
      !isDisabled(each),
  );
  return pager && nameOf(pager);
}
