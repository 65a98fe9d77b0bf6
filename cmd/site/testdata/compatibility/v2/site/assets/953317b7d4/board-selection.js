// A board's table on the tasks that a reader chose. It is a copy, which links to no figure. The published table stays
// on the page, hidden and as it was, so that the recount still reads what was published.
import { headingsOf } from "./board-table.js";
import { element, number, part, plural } from "./dom.js";
/** @import { Board, Cell, Line, Scale, Selection } from "./board-types.js" */

/** The heading of a column that comes from rows. */
const MEASURED = ".num:not([data-copied])";

/** As many significant digits as a published cell sorts by. */
const SORT_DIGITS = 12;

/** Labels of more characters would touch, so then only the ends of a scale have one. */
const LONGEST_TICK = 5;

/** @type {(published: HTMLTableElement, board: Board, selection: Selection) => HTMLTableElement} */
export function selectionTable(published, board, { lines, scale, size, common }) {
  const table = /** @type {HTMLTableElement} */ (published.cloneNode(true));
  table.hidden = size === 0;
  const headings = headingsOf(table);
  const body = table.tBodies[0];
  const copies = new Map(Array.from(body.rows, (row) => [Number(row.dataset.entrant), row]));

  const rows = lines.map((line) => {
    const row = /** @type {HTMLTableRowElement} */ (copies.get(line.entrant));
    fillStanding(row, line, common);
    fillBar(part(row, ".bar"), line, scale);
    for (const [column, heading] of headings) {
      const cell = row.cells[heading.cellIndex];
      if (heading.matches(".ci")) fill(cell, { text: line.interval?.text ?? "", value: line.interval?.ci[0] });
      else if (heading.matches(MEASURED)) fill(cell, line.cells.get(column) ?? { text: "" });
    }
    return row;
  });
  body.replaceChildren(...rows);

  for (const [column, heading] of headings) {
    const { cellIndex } = heading;
    // A column whose best value is in doubt was published without a mark, and gets none here.
    const isMarked = [...published.rows].some((row) => row.cells[cellIndex].matches(".best"));
    if (isMarked) markBest(rows, cellIndex, board.polarity?.[column]);

    const isOfOtherTasks = heading.matches(MEASURED) && !lines.some(({ cells }) => cells.has(column));
    for (const row of table.rows) row.cells[cellIndex].hidden = isOfOtherTasks;
  }
  drawAxis(table, scale);
  return table;
}

/** @type {(cell: HTMLElement, content: Cell) => void} */
function fill(cell, { text, value }) {
  cell.textContent = text;
  if (value === undefined) delete cell.dataset.sort;
  else cell.dataset.sort = value.toPrecision(SORT_DIGITS);
}

/** @type {(row: HTMLElement, line: Line, common: number) => void} */
function fillStanding(row, line, common) {
  const { status, rank, rankBest, rankWorst } = line;
  row.dataset.status = status;
  row.toggleAttribute("data-leader", rankBest === 1);

  const rankCell = part(row, ".rank");
  fill(rankCell, { text: "", value: rank });
  if (rank) rankCell.append(element("b", {}, String(rank)));
  const range = rankBest === rankWorst ? String(rankBest) : `${rankBest}–${rankWorst}`;
  if (rankBest) rankCell.append(" ", element("small", {}, range));

  const name = part(row, "th");
  name.querySelector("small")?.remove();
  if (!rank) name.append(" ", element("small", {}, `Unranked: ${whyUnranked(line, common)}`));
}

/** @type {(line: Line, common: number) => string} */
function whyUnranked({ cells, tasks = 0 }, common) {
  const score = cells.get("score");
  if (!score) return "ran none of these";
  return score.value === undefined ? "no score" : `${number(tasks)} of ${plural(common, "task")}`;
}

/**
 * A mark on all of the ranked would say nothing, so then none has it.
 * @type {(rows: HTMLTableRowElement[], index: number, polarity?: string) => void}
 */
function markBest(rows, index, polarity) {
  for (const row of rows) row.cells[index].classList.remove("best");
  const ranked = rows.filter((row) => row.dataset.status === "ranked").map((row) => row.cells[index]);
  const valued = ranked.filter((cell) => cell.dataset.sort !== undefined);
  const values = valued.map((cell) => Number(cell.dataset.sort));
  const best = polarity === "lower" ? Math.min(...values) : Math.max(...values);
  if (values.every((value) => value === best)) return;
  for (const [i, cell] of valued.entries()) cell.classList.toggle("best", values[i] === best);
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) => Element} */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;

/** @type {(cell: HTMLElement, line: Line, scale: Scale | undefined) => void} */
function fillBar(cell, { cells, interval }, scale) {
  cell.replaceChildren();
  const score = cells.get("score")?.value;
  if (!scale || score === undefined) return;

  const at = (/** @type {number} */ value) => percent((value - scale.from) / (scale.to - scale.from));
  const whisker = interval ? [shape("line", { x1: at(interval.ci[0]), x2: at(interval.ci[1]) })] : [];
  cell.append(shape("svg", { "aria-hidden": "true" }, ...whisker, shape("circle", { cx: at(score), r: "4" })));
}

/** @type {(table: HTMLTableElement, scale: Scale | undefined) => void} */
function drawAxis(table, scale) {
  const ticks = scale?.ticks ?? [];
  const steps = Math.max(0, ticks.length - 1);
  Object.assign(table.dataset, { from: scale?.from ?? "", to: scale?.to ?? "", steps });

  const labels = ticks.map((text, i) => shape("text", { x: percent(i / steps) }, text));
  const isCrowded = ticks.some((text) => text.length > LONGEST_TICK);
  part(table, "th.bar svg").replaceChildren(...(isCrowded ? [labels[0], labels[steps]] : labels));
}
