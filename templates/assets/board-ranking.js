// In the worker: the tasks that a reader can choose, and the lines of a board on those that were chosen.
import { scaleOf } from "./board-scale.js";
import {
  evaluate,
  nameOf,
  placesOfColumn,
  printCount,
  printInterval,
  printNumber,
  Rows,
  selectRows,
} from "./recount.js";
/** @import { Cell, Choice, Line, Selection, Value } from "./board-types.js" */
/** @import { Source } from "./board-worker.js" */
/** @import { Estimate, Figure, Ranked, Recipe, Row, Style } from "./recount.js" */

/**
 * How many of a board's tasks some rows are of. On a board without tasks, each row counts.
 * @type {(rows: Row[], recipe: Ranked["recipe"]) => number}
 */
export function countTasks(rows, { where, task }) {
  const own = selectRows(rows, where);
  return task ? new Set(own.map((row) => row[task])).size : own.length;
}

/**
 * The values of each field of the breakdown, by field.
 * @type {(source: Source) => Map<string, Choice[]>}
 */
export function choicesOf({ evidence: { labels = {} }, leaderboard: { recipe, breakdown = [] }, rows }) {
  const own = new Rows(selectRows(rows, recipe.where));
  const choicesIn = (/** @type {string} */ field) =>
    Array.from(own.groupedBy([field]), ([value, itsRows]) => {
      return { value, label: nameOf(labels, field, value), count: countTasks(itsRows, recipe) };
    });
  return new Map(breakdown.map((field) => [field, choicesIn(field)]));
}

/**
 * @param {Source} source
 * @param {Ranked} ranked on the chosen rows
 * @param {Row[]} rows those
 * @returns {Selection}
 */
export function reselect(source, ranked, rows) {
  const { recipe, entrants } = source.leaderboard;
  const indexes = new Map(entrants.map(({ value }, index) => [value, index]));
  const published = (/** @type {{value: Value}} */ { value }) => Number(indexes.get(value));
  const scored = new Set(ranked.standings.map(({ value }) => value));
  const absent = entrants.filter(({ value, status }) => status !== "reported" && !scored.has(value));

  /** @type {Line[]} */
  const lines = [];
  for (const { value, status, tasks, rank, rankBest, rankWorst } of ranked.standings) {
    lines.push({ ...blankLine(published({ value })), value, status, tasks, rank, rankBest, rankWorst });
  }
  for (const entrant of absent) lines.push({ ...blankLine(published(entrant)), value: entrant.value });
  fillCells(lines, source.figures, ranked, new Rows(rows));
  // Those that tie keep their published order.
  lines.sort((a, b) => (a.rank && a.rank === b.rank ? a.entrant - b.entrant : 0));

  const drawn = lines.flatMap(({ cells, interval }) => [cells.get("score")?.value ?? [], interval?.ci ?? []].flat());
  return {
    lines,
    scale: drawn.length > 0 ? scaleOf(drawn, scoreFigure(source).unit) : undefined,
    size: countTasks(rows, recipe),
    whole: source.taskCount,
    unit: recipe.task ? "task" : "row",
    common: ranked.tasks,
  };
}

/** @type {(entrant: number) => Omit<Line, "value">} */
const blankLine = (entrant) => ({ entrant, status: "unranked", cells: new Map() });

/**
 * A published score, which says how scores are printed.
 * @param {Source} source
 */
export const scoreFigure = ({ figures }) => /** @type {Figure} */ (figures.find((f) => f.place.column === "score"));

/**
 * Replays the recipe of each published cell on the chosen rows.
 * @type {(lines: Line[], figures: Figure[], ranked: Ranked, rows: Rows) => void}
 */
function fillCells(lines, figures, ranked, rows) {
  const lineOf = new Map(lines.map((line) => [line.entrant, line]));
  const scores = new Map(ranked.standings.map(({ value, score }) => [value, score]));
  const cells = figures.flatMap((figure) => {
    const { row = 0, column = "" } = figure.place;
    const line = lineOf.get(row - 1);
    const score = line && scores.get(line.value);
    if (!score) return [];
    const estimate = column === "score" ? score : evaluate(/** @type {Recipe} */ (figure.recipe), rows);
    return { line, column, figure, estimate };
  });

  for (const key of new Set(cells.map(({ column }) => column))) {
    const its = cells.filter(({ column }) => column === key);
    const isOfOtherTasks = its.every(({ estimate }) => estimate.rows === 0);
    if (isOfOtherTasks) continue;
    const style = styleOfColumn(its[0].figure, its.map(({ estimate }) => estimate));
    for (const { line, figure, estimate } of its) {
      line.cells.set(key, cellOf(estimate, figure.show, style));
      if (key === "score" && estimate.ci) line.interval = { ci: estimate.ci, text: printInterval(estimate.ci, style) };
    }
  }
}

/**
 * A distance between two values of a unit, such as a standard error, is in points where they are in percent.
 * @param {string} unit
 */
export const unitOfDifference = (unit) => (unit === "rate" || unit === "change" ? "points" : unit);

/**
 * A number without its sign.
 * @type {(value: number, style: Style) => string}
 */
export const printSize = (value, style) => printNumber(Math.abs(value), style).replace("+", "");

/**
 * One precision for all the estimates of a column.
 * @type {(figure: Figure, estimates: Estimate[]) => Style}
 */
export function styleOfColumn({ unit, decimals, show }, estimates) {
  if (show !== "se") return { unit, places: placesOfColumn(estimates, { unit, decimals }) };

  const errors = estimates.map(({ se }) => ({ value: se ?? null }));
  const format = { unit: unitOfDifference(unit), decimals };
  return { unit: format.unit, places: placesOfColumn(errors, format) };
}

/** @type {(estimate: Estimate, show: string | undefined, style: Style) => Cell} */
function cellOf({ value, k, n, ci, se }, show, style) {
  if (value === null) return { text: printNumber(value, style) };
  switch (show) {
    case "fraction":
      return k === undefined || n === undefined ? { text: "" } : { value, text: `${printCount(k)}/${printCount(n)}` };
    case "ci":
      return ci ? { value, text: printInterval(ci, style) } : { text: "no interval" };
    case "se":
      return se === undefined ? { text: "no standard error" } : { value: se, text: printSize(se, style) };
    default:
      return { value, text: printNumber(value, style) };
  }
}
