// In the worker: the tasks that a reader can choose.
import { nameOf, Rows, selectRows } from "./recount.js";
/** @import { Choice } from "./board-types.js" */
/** @import { Source } from "./board-worker.js" */
/** @import { Ranked, Row } from "./recount.js" */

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
