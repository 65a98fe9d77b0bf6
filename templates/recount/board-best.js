// Which cells of a leaderboard's column are marked as its best.
import { own } from "./common.js";
import { entrantFigure } from "./leaderboards.js";
import { lead } from "./ranks.js";
/** @import { Recount } from "./run.js" */
/** @import { Figure, Finding, Leaderboard } from "./types.js" */

/**
 * Whether a cell is disputed, or a finding singles it out from others of its column.
 * @type {(run: Recount, figure: Figure) => boolean}
 */
function isInDoubt(run, { id, place, disputed }) {
  const column = run.figuresIn("table", place.id).filter((each) => each.place.column === place.column);
  const valued = column.filter(({ value }) => value !== null);
  const singlesOut = (/** @type {Finding} */ { figures = [] }) =>
    figures.includes(id) && valued.some((each) => !figures.includes(each.id));
  return Boolean(disputed) || (run.evidence.findings ?? []).some(singlesOut);
}

/**
 * The indexes of the ranked entrants that no other beats in a column; none where that is all of them, or is in doubt.
 * @type {(run: Recount, board: Leaderboard, column: string) => number[]}
 */
export function bestIn(run, board, column) {
  const polarity = own(board.polarity ?? {}, column);
  if (!polarity) return [];

  const { rows } = run.table(board.table);
  const values = board.entrants.flatMap(({ status }, index) => {
    const figure = entrantFigure(run, board, index, column);
    const value = figure ? figure.value : own(rows[index], column);
    return status === "ranked" && typeof value === "number" ? { index, value, figure } : [];
  });
  const best = values.filter((each) => values.every(({ value }) => lead(value, each.value, polarity) <= 0));
  const isDoubted = best.some(({ figure }) => figure && isInDoubt(run, figure));
  return best.length === values.length || isDoubted ? [] : best.map(({ index }) => index);
}
