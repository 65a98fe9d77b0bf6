// What a board says of the view that it shows.
import { headingsOf } from "./board-table.js";
import { element, number, plural } from "./dom.js";
/** @import { Board, Selection, Sort } from "./board-types.js" */

const allOf = new Intl.ListFormat("en-GB");
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** From this many bytes, a download is worth a word. */
const LARGE = 1e6;

/** @param {Board} board */
export function loadingNote({ rows }) {
  const bytes = rows?.bytes ?? 0;
  return bytes < LARGE ? "Working from the rows…" : `Working from ${(bytes / 1e6).toFixed(1)} MB of rows…`;
}

/** @param {string[]} parts */
export const ignoredNote = (parts) => `This link has ${allOf.format(parts)} that this table lacks, which it ignores.`;

/** @type {(shown: number, all: number, noun: string) => string} */
export function shownNote(shown, all, noun) {
  if (shown === 0) return `None of the ${number(all)} ${noun} matches.`;
  return `${number(shown)} of ${number(all)} shown. Ranks and ranges still count them all.`;
}

/** @type {(table: HTMLTableElement, sort: Sort | undefined) => string} */
export function sortNote(table, sort) {
  if (!sort) return "In order of rank.";
  return `Sorted by ${headingsOf(table).get(sort.column)?.textContent?.trim()}, ${sort.order}.`;
}

/**
 * "the 10 of 30 tasks whose size is 5x5 or 10x10"
 * @param {Selection} selection
 * @param {{title: string, labels: string[]}[]} conditions
 */
export function scopeOf({ size, whole, unit }, conditions) {
  const words = conditions.map(({ title, labels }) => `${title} is ${anyOf.format(labels)}`);
  return `${number(size)} of ${plural(whole, unit)}, where ${allOf.format(words)}`;
}

/**
 * The label over a reader's selection.
 * @type {(board: Board, selection: Selection, scope: string, table: HTMLElement) => HTMLElement}
 */
export function selectionLabel({ entrants }, { size, common, unit }, scope, table) {
  const remarks = ["Your browser recomputed this table from the published rows. The rest of the page is as published."];
  if (unit === "task" && common !== size) remarks.push(`Half or more of the entrants attempted ${number(common)}.`);
  const reported = entrants.filter(({ status }) => status === "reported").length;
  if (reported > 0) remarks.push(`It leaves out ${plural(reported, "reported entrant")}, for lack of rows.`);
  if (table.querySelector("th.num[data-copied]")) remarks.push("Copied columns do not follow your selection.");

  return element(
    "div",
    {},
    element("p", {}, element("b", {}, "Your own selection: "), `${scope}.`),
    element("p", { className: "note" }, size > 0 ? remarks.join(" ") : "There is nothing to rank."),
  );
}
