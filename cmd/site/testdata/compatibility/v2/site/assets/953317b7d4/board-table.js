// Searching, filtering and sorting a board's table. They hide and move rows, and change no number.
import { element } from "./dom.js";
/** @import { Board, Entrant, Sort, View } from "./board-types.js" */

export const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {WeakMap<HTMLTableElement, HTMLTableRowElement[]>} */
const orderByRank = new WeakMap();

/**
 * The headings of the columns that sort, by their keys.
 * @param {HTMLTableElement} table
 */
export function headingsOf(table) {
  const all = [...table.rows[0].cells];
  return new Map(all.flatMap((heading) => (heading.dataset.column ? [[heading.dataset.column, heading]] : [])));
}

/** @param {HTMLTableElement} table */
export function addSortButtons(table) {
  for (const heading of headingsOf(table).values()) {
    heading.append(element("button", { type: "button", title: "Sort by this column" }, ...heading.childNodes));
  }
}

/**
 * A heading's first press puts the best first, its second the worst, and its third brings back the order by rank.
 * @type {(board: Board, heading: HTMLElement, sort: Sort | undefined) => Sort | undefined}
 */
export function nextSort(board, heading, sort) {
  const column = heading.dataset.column ?? "";
  const polarity = heading.matches(".score, .ci") ? board.direction : board.polarity?.[column];
  const largestFirst = heading.matches(".num, .ci") && polarity !== "lower";
  /** @type {Sort["order"][]} */
  const [first, second] = largestFirst ? ["descending", "ascending"] : ["ascending", "descending"];
  if (sort?.column !== column) return { column, order: first };
  return sort.order === first ? { column, order: second } : undefined;
}

/** @param {HTMLElement} heading that was pressed */
export function describeOrder({ ariaSort, textContent }) {
  return ariaSort ? `Sorted by ${textContent?.trim()}, ${ariaSort}.` : "In order of rank.";
}

/**
 * Makes a table show a view, and gives the entrants that are left, from the top.
 * @type {(table: HTMLTableElement, board: Board, view: View) => Entrant[]}
 */
export function arrange(table, board, { search, sort, filters, pair }) {
  const body = table.tBodies[0];
  const byRank = orderByRank.get(table) ?? [...body.rows];
  orderByRank.set(table, byRank);

  const headings = headingsOf(table);
  for (const [column, heading] of headings) heading.ariaSort = column === sort?.column ? sort.order : null;
  const rows = sort ? sorted(byRank, headings.get(sort.column)?.cellIndex ?? 0, sort) : byRank;
  // Moving a row takes the focus from a link in it.
  if (rows.some((row, i) => row !== body.rows[i])) body.append(...rows);

  const entrantOf = (/** @type {HTMLElement} */ row) => board.entrants[Number(row.dataset.entrant)];
  const isSought = searchFor(search);
  for (const row of rows) {
    const entrant = entrantOf(row);
    const passes = [...filters].every(([field, values]) => values.includes(entrant.filters?.[field] ?? null));
    row.hidden = !passes || !isSought(wordsOf(row, entrant));
    row.classList.toggle("side-a", entrant.value === pair?.[0]);
    row.classList.toggle("side-b", entrant.value === pair?.[1]);
  }
  return rows.filter((row) => !row.hidden).map(entrantOf);
}

/**
 * Cells that lack a value go last, whichever the order. Equal ones stay in the order of their ranks.
 * @type {(rows: HTMLTableRowElement[], index: number, sort: Sort) => HTMLTableRowElement[]}
 */
function sorted(rows, index, { order }) {
  const isNumeric = rows.some((row) => row.cells[index].dataset.sort !== undefined);
  const keyOf = (/** @type {HTMLTableRowElement} */ row) => {
    const cell = row.cells[index];
    return (isNumeric ? cell.dataset.sort : textOf(cell)) ?? "";
  };
  /** @type {(a: string, b: string) => number} */
  const compare = isNumeric ? (a, b) => Number(a) - Number(b) : collator.compare;

  const sign = order === "ascending" ? 1 : -1;
  const valued = rows.filter((row) => keyOf(row) !== "").sort((a, b) => sign * compare(keyOf(a), keyOf(b)));
  return [...valued, ...rows.filter((row) => keyOf(row) === "")];
}

/**
 * A cell's text, without the remark that may follow a name.
 * @param {HTMLTableCellElement} cell
 */
const textOf = (cell) => (cell.matches("th") ? cell.firstElementChild : cell)?.textContent;

/** @type {(row: HTMLTableRowElement, entrant: Entrant) => string} */
function wordsOf(row, { name, value }) {
  const texts = [...row.querySelectorAll("td:not(.num, .rank, .bar, .ci, :has(a))")].map((cell) => cell.textContent);
  return [name, value, ...texts].join(" ");
}

/** Takes away case, accents and the width of letters. */
const folded = (/** @type {string} */ text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/**
 * "gpt high, opus" finds the texts that have both gpt and high, and those that have opus.
 * @type {(search: string) => (text: string) => boolean}
 */
function searchFor(search) {
  const alternatives = folded(search).split(/[,、]/).map((part) => part.trim()).filter(Boolean);
  if (alternatives.length === 0) return () => true;
  return (text) => {
    const within = folded(text);
    return alternatives.some((words) => words.split(/\s+/).every((word) => within.includes(word)));
  };
}
