// In the worker: the lines of a board on the tasks that a reader chose.
import { countTasks } from "./board-choices.js";
import { cellOf, styleOfColumn } from "./board-printing.js";
import { scaleOf } from "./board-scale.js";
import { evaluate, printInterval, Rows } from "./recount.js";
/** @import { Line, Selection, Value } from "./board-types.js" */
/** @import { Source } from "./board-worker.js" */
/** @import { Figure, Ranked, Recipe, Row } from "./recount.js" */

/**
 * @param {Source} source
 * @param {Ranked} ranked on the chosen rows
 * @param {Row[]} rows those
 * @returns {Selection}
 */
export function selectionOf(source, ranked, rows) {
  const { recipe, entrants } = source.leaderboard;
  const indexes = new Map(entrants.map(({ value }, index) => [value, index]));
  const indexOf = (/** @type {{value: Value}} */ { value }) => Number(indexes.get(value));
  const scored = new Set(ranked.standings.map(({ value }) => value));
  const absent = entrants.filter(({ value, status }) => status !== "reported" && !scored.has(value));

  /** @type {Line[]} */
  const lines = [];
  for (const { value, status, tasks, rank, rankBest, rankWorst } of ranked.standings) {
    lines.push({ ...blankLine(indexOf({ value })), value, status, tasks, rank, rankBest, rankWorst });
  }
  for (const entrant of absent) lines.push({ ...blankLine(indexOf(entrant)), value: entrant.value });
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
 * A cell's recipe, without the interval where the cell has no use for one. That is most of the work.
 * @type {(figure: Figure) => Recipe}
 */
function recipeOfShown(figure) {
  const recipe = /** @type {Recipe} */ (figure.recipe);
  const needsInterval = recipe.as || figure.show === "ci" || figure.show === "se" || figure.unit === "rate";
  return needsInterval ? recipe : { ...recipe, measure: { ...recipe.measure, interval: "none" } };
}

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
    const estimate = column === "score" ? score : evaluate(recipeOfShown(figure), rows);
    return { line, column, figure, estimate };
  });

  for (const key of new Set(cells.map(({ column }) => column))) {
    const inColumn = cells.filter(({ column }) => column === key);
    const isOfOtherTasks = inColumn.every(({ estimate }) => estimate.rows === 0);
    if (isOfOtherTasks) continue;
    const style = styleOfColumn(inColumn[0].figure, inColumn.map(({ estimate }) => estimate));
    for (const { line, figure, estimate } of inColumn) {
      line.cells.set(key, cellOf(estimate, figure.show, style));
      if (key === "score" && estimate.ci) line.interval = { ci: estimate.ci, text: printInterval(estimate.ci, style) };
    }
  }
}

