// Holds each leaderboard of evidence.json against its rows and figures, and its table in data.json against that.
import { checkEntrants } from "./board-entrants.js";
import { phrasesOf } from "./board-phrases.js";
import { about, groupBy, isSameJSON, messageOf, own } from "./common.js";
import { runChecks } from "./figures.js";
import { nameOf } from "./labels.js";
import { hasLeaveOneOutError } from "./leave-one-out.js";
import { checkOneMeasure, selectedValue } from "./plots.js";
import { byScore } from "./ranks.js";
/** @import { Recount } from "./run.js" */
/** @import { Entrant, Figure, Leaderboard, Report, Subject } from "./types.js" */

/** The columns of a board's table that hold ranks, each with the key that an entrant has for it. */
export const RANK_COLUMNS = /** @type {const} */ ([
  ["rank", "rank"],
  ["rank-best", "rankBest"],
  ["rank-worst", "rankWorst"],
]);

/** @type {(run: Recount, board: Leaderboard, index: number, column: string) => Figure | undefined} */
export function entrantFigure(run, { table }, index, column) {
  return run.figureAt({ kind: "table", id: table, row: index + 1, column });
}

/** @type {(run: Recount, board: Leaderboard, entrant: Entrant) => Subject} */
export const aboutEntrant = (run, { table }, { name }) => about(`${run.table(table).title}: ${name}`);

/**
 * A score must be the one that was ranked, or else be plainly someone else's number.
 * @type {(board: Leaderboard, entrant: Entrant, score: Figure | undefined, report: Report) => void}
 */
function checkScoreRecipe({ recipe }, { status, value }, score, report) {
  const { data, by, measure } = recipe;
  const expected = status === "reported" ? undefined : { data, where: { ...recipe.where, [by]: [value] }, measure };
  if (!score) {
    report("evidence.json: score", "a figure", undefined);
  } else if (!isSameJSON(score.recipe, expected)) {
    report("evidence.json: the recipe of its score", JSON.stringify(expected), JSON.stringify(score.recipe));
  }
}

/** @type {(run: Recount, board: Leaderboard, entrant: Entrant, index: number) => void} */
function checkRow(run, board, entrant, index) {
  const { by } = board.recipe;
  const table = run.table(board.table);
  const row = table.rows[index];
  const report = run.reporter(aboutEntrant(run, board, entrant));
  runChecks([{ name: "name", expected: nameOf(run.labels, by, entrant.value), found: entrant.name }], report);
  if (own(row, by) !== entrant.name) report(`data.json: ${by}`, entrant.name, own(row, by));
  for (const [column, key] of RANK_COLUMNS) {
    const cell = own(row, column) ?? null;
    if (cell !== (entrant[key] ?? null)) report(`data.json: ${column}`, entrant[key], cell);
  }

  checkScoreRecipe(board, entrant, entrantFigure(run, board, index, "score"), report);
  for (const { key } of table.columns) {
    const figure = entrantFigure(run, board, index, key);
    const selected = figure?.recipe ? selectedValue(figure, by) : entrant.value;
    if (selected !== entrant.value) report(`evidence.json: the rows of its ${key}`, entrant.value, selected);
  }
}

/**
 * The order and the ranks follow from the scores, so they are checked even where the rows are withheld.
 * @type {(run: Recount, board: Leaderboard) => void}
 */
function checkOrder(run, board) {
  const { polarity } = board.recipe;
  const lines = board.entrants.map((entrant, i) => {
    const score = entrantFigure(run, board, i, "score")?.value ?? null;
    return { entrant, score, isBelow: entrant.status === "unranked" || score === null };
  });
  const ranked = lines.filter(({ entrant }) => entrant.status === "ranked");
  for (const [i, line] of lines.entries()) {
    const { entrant, isBelow, score } = line;
    const report = run.reporter(aboutEntrant(run, board, entrant));
    const above = lines[i - 1] ?? line;
    const order = Number(above.isBelow) - Number(isBelow) || byScore(above.score, score, polarity);
    if (order > 0) report("evidence.json: its place", `above ${above.entrant.name}`, "below it");

    const better = ranked.filter((other) => byScore(other.score, score, polarity) < 0);
    const rank = entrant.status === "ranked" ? 1 + better.length : undefined;
    runChecks([{ name: "rank", expected: rank, found: entrant.rank }], report);
  }
}

/** @type {(run: Recount, board: Leaderboard, report: Report) => void} */
function checkBoard(run, board, report) {
  const { recipe, entrants } = board;
  const { rows } = run.table(board.table);
  const figures = run.figuresIn("table", board.table);
  const ranges = hasLeaveOneOutError(recipe.measure);
  runChecks([{ name: "ranges", expected: ranges, found: recipe.ranges ?? false }], report);

  const phrases = phrasesOf(board);
  for (const name of new Set([...Object.keys(phrases), ...Object.keys(board.phrases)])) {
    runChecks([{ name: `the phrase ${name}`, expected: own(phrases, name), found: own(board.phrases, name) }], report);
  }

  if (rows.length !== entrants.length) {
    report("data.json: number of rows", entrants.length, rows.length);
    return;
  }
  for (const [i, entrant] of entrants.entries()) checkRow(run, board, entrant, i);
  for (const column of groupBy(figures, ({ place }) => place.column).values()) checkOneMeasure(run, column);
  checkOrder(run, board);
  checkEntrants(run, board);
}

/** @param {Recount} run */
export function checkLeaderboards(run) {
  for (const board of run.evidence.leaderboards ?? []) {
    const report = run.reporter(about(`leaderboard ${board.table}`));
    try {
      checkBoard(run, board, report);
    } catch (error) {
      report("rows", "rows that fit the leaderboard", messageOf(error));
    }
  }
}
