// A leaderboard's table on a page: its rows and its scale. docs/reference/leaderboard-markup.md describes the markup.
import { bestIn } from "./board-best.js";
import { about, own } from "./common.js";
import { sum } from "./estimators.js";
import { aboutEntrant, entrantFigure } from "./leaderboards.js";
import { attributeOf, find, findAll, textOf } from "./markup.js";
import { checkFigureCell, checkPlainCell } from "./page-frames.js";
import { printsNumber } from "./printed.js";
import { quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Column, Entrant, Figure, Interval, Leaderboard, Subject } from "./types.js" */
/** @import { Expected } from "./wording.js" */

/**
 * A board as one page shows it: whole, or its top in a list of studies.
 * @typedef {object} ShownBoard
 * @property {Leaderboard} board
 * @property {number[]} indexes of the entrants that have a row
 * @property {boolean} hasIntervals whether intervals have a column
 * @property {Column[]} columns the author's
 */

/** @type {(page: Page, subject: Subject, tag: Tag | undefined, entrant: Entrant) => void} */
function checkRankCell(page, subject, tag, { rank, rankBest, rankWorst }) {
  const range = rankBest === rankWorst ? [rankBest] : [rankBest, rankWorst];
  page.wantSaid(subject, tag, ...[rank, ...range].map((each) => quantity(each)));
}

/**
 * What stands under a name: "Reported", or "Unranked: 12 of 30 tasks".
 * @type {(board: Leaderboard, entrant: Entrant, score: Figure) => Expected[]}
 */
function remarkOn(board, { status, tasks = 0 }, score) {
  if (status === "ranked") return [];
  if (status === "reported") return ["Reported"];
  return score.value === null ? ["Unranked: no score"] : ["Unranked", quantity(tasks), quantity(board.tasks)];
}

/**
 * Wants a mark to stand where the scale puts a value. Its place is in percent, to one decimal.
 * @type {(page: Page, figure: Figure, place: string, value: number | null | undefined, scale: Interval) => void}
 */
function wantDrawnAt(page, figure, place, value, [from, to]) {
  const expected = typeof value === "number" ? (100 * (value - from)) / (to - from) : undefined;
  const isThere = expected === undefined ? place === "" : Math.abs(parseFloat(place) - expected) < 0.051;
  if (!isThere) page.differs(figure, expected !== undefined && `a mark at ${expected.toFixed(1)}%`, place);
}

/** @type {(page: Page, bar: Tag, score: Figure, scale: Interval) => void} */
function checkBar(page, bar, score, scale) {
  wantDrawnAt(page, score, attributeOf(find(bar, "circle"), "cx"), score.value, scale);
  wantDrawnAt(page, score, attributeOf(find(bar, "line"), "x1"), score.ci?.[0], scale);
  wantDrawnAt(page, score, attributeOf(find(bar, "line"), "x2"), score.ci?.[1], scale);
  page.wantSaid(score, bar);
}

/** @type {(page: Page, board: Leaderboard, index: number, tag: Tag, column: Column) => void} */
function checkColumnCell(page, board, index, tag, { key, unit }) {
  const { run } = page;
  const subject = aboutEntrant(run, board, board.entrants[index]);
  const figure = entrantFigure(run, board, index, key);
  const cell = own(run.table(board.table).rows[index], key) ?? null;
  if (figure) {
    checkFigureCell(page, tag, figure);
  } else if (board.links?.includes(key) && cell !== null) {
    page.wantText(subject, attributeOf(find(tag, "a"), "href"), String(cell));
    if (!String(cell).toLowerCase().includes(textOf(tag).toLowerCase())) page.differs(subject, cell, textOf(tag));
  } else {
    checkPlainCell(page, tag, cell, { unit, places: 0 }, subject);
  }
}

/**
 * Gives the cells of the author's columns, once it has checked those before them.
 * @type {(page: Page, shown: ShownBoard, index: number, line: Tag, scale: Interval) => Tag[]}
 */
function checkStandingCells(page, { board, hasIntervals }, index, line, scale) {
  const entrant = board.entrants[index];
  const subject = aboutEntrant(page.run, board, entrant);
  const [rank, name, scoreCell, bar, ...rest] = findAll(line, "th,td");
  const intervalCell = hasIntervals ? rest.shift() : undefined;
  const score = entrantFigure(page.run, board, index, "score");
  if (!score) return rest;

  page.wantText(subject, attributeOf(line, "data-status"), entrant.status);
  page.wantMarked(subject, "a possible leader", line.attributes.has("data-leader"), entrant.rankBest === 1);
  checkRankCell(page, subject, rank, entrant);
  page.wantText(subject, find(name, "span"), entrant.name);
  if (entrant.status === "ranked") page.wantText(subject, name, entrant.name);
  page.wantSaid(subject, textOf(name, "span"), ...remarkOn(board, entrant, score));
  checkFigureCell(page, scoreCell, score);
  checkBar(page, bar, score, scale);
  if (hasIntervals && score.ci) page.wantFigure(score, intervalCell, "ci");
  else page.wantSaid(score, intervalCell);
  return rest;
}

/** @type {(page: Page, table: Tag | undefined, shown: ShownBoard, scale: Interval) => void} */
function checkHeadings(page, table, { board, hasIntervals, columns }, [from, to]) {
  const { title, columns: all } = page.run.table(board.table);
  const subject = about(title);
  const [name, , , , score] = all;
  const [rankHeading, nameHeading, scoreHeading, barHeading, ...rest] = findAll(table, "thead th");
  page.wantSaid(subject, rankHeading, "Rank");
  if (hasIntervals) page.wantSaid(subject, rest.shift(), quantity(100 * board.recipe.measure.level));
  page.wantEach(subject, [nameHeading, scoreHeading, ...rest], [name, score, ...columns], (heading, { key, label }) => {
    page.wantText(subject, heading, label || key);
  });

  const steps = Number(attributeOf(table, "data-steps"));
  for (const tick of findAll(barHeading, "text")) {
    const step = Math.round((steps * parseFloat(attributeOf(tick, "x"))) / 100);
    const value = sum([from * (steps - step), to * step]) / steps;
    if (!printsNumber(textOf(tick), value, { unit: score.unit, places: 0 })) page.differs(subject, value, textOf(tick));
  }
}

/** @type {(page: Page, within: Tag, shown: ShownBoard) => void} */
export function checkBoardTable(page, within, shown) {
  const { board, indexes, columns } = shown;
  const subject = about(page.run.table(board.table).title);
  const table = find(within, ".board");
  /** @type {Interval} */
  const scale = [Number(attributeOf(table, "data-from")), Number(attributeOf(table, "data-to"))];
  const best = columns.map(({ key }) => bestIn(page.run, board, key));
  checkHeadings(page, table, shown, scale);
  page.wantEach(subject, findAll(table, "tbody tr"), indexes, (line, index) => {
    const entrant = aboutEntrant(page.run, board, board.entrants[index]);
    page.wantText(entrant, attributeOf(line, "data-entrant"), String(index));
    const cells = checkStandingCells(page, shown, index, line, scale);
    page.wantEach(subject, cells, columns, (cell, column, i) => {
      checkColumnCell(page, board, index, cell, column);
      page.wantMarked(entrant, `the best ${column.key}`, cell.classes.includes("best"), best[i].includes(index));
    });
  });
}

