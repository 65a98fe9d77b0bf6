// Holds a leaderboard's entrants against the rows: who they are, where they stand, and what is copied of them.
import { about, own } from "./common.js";
import { runChecks } from "./figures.js";
import { nameOf, valueAsText } from "./labels.js";
import { aboutEntrant, entrantFigure, RANK_COLUMNS } from "./leaderboards.js";
import { copiedCell } from "./listings.js";
import { same } from "./printed.js";
import { rankEntrants } from "./ranks.js";
import { isBlank, onlyValue, valueOf } from "./rows.js";
/** @import { Rows } from "./rows.js" */
/** @import { Recount } from "./run.js" */
/** @import { Entrant, Leaderboard, Report, Row, Standing, Value } from "./types.js" */

/**
 * An entrant as the rows have it: its own, and its one row of the reported set.
 * @typedef {Standing & {rows: Row[], printed?: Row}} Known
 */

/**
 * The reported rows of a board. Where they lack a field of its `where`, the attempts alone say who is outside it.
 * @type {(run: Recount, board: Leaderboard, attempts: Rows) => Row[] | undefined}
 */
function reportedRowsOf(run, { recipe, reported }, attempts) {
  if (!reported) return [];
  const rows = run.sets.get(reported.data)?.select(reported.where);
  const hasEveryField = Object.keys(recipe.where ?? {}).every((field) => Object.hasOwn(reported.where ?? {}, field));
  if (hasEveryField) return rows;

  const nameIn = (/** @type {Row} */ row) => valueAsText(valueOf(row, recipe.by));
  const inside = new Set(attempts.select(recipe.where).map(nameIn));
  const anywhere = new Set(attempts.all.map(nameIn));
  return rows?.filter((row) => inside.has(nameIn(row)) || !anywhere.has(nameIn(row)));
}

/**
 * Everyone who has rows, and then those whom only the reported set has.
 * @type {(board: Leaderboard, standings: Known[], reportedRows: Row[]) => Map<Value, Known>}
 */
function everyEntrant({ recipe }, standings, reportedRows) {
  const printed = new Map(reportedRows.map((row) => [valueAsText(valueOf(row, recipe.by)), row]));
  const known = standings.map((standing) => ({ ...standing, printed: printed.get(valueAsText(standing.value)) }));
  for (const { value } of standings) printed.delete(valueAsText(value));
  for (const row of printed.values()) known.push({ value: row[recipe.by], status: "reported", rows: [], printed: row });
  return new Map(known.map((entrant) => [entrant.value, entrant]));
}

/**
 * A bare number is on the board's scale, and "72.4%", "21/29" and "$0.30" say their own. Gives NaN for any other form.
 * @type {(printed: Value, scale: number) => number | null}
 */
function reportedScore(printed, scale) {
  if (isBlank(printed)) return null;
  const text = String(printed).replace(/[\s,]/g, "");
  if (text.endsWith("%")) return Number(text.slice(0, -1)) / 100;
  if (text.startsWith("$")) return Number(text.slice(1));
  const [value, outOf = scale] = text.split("/").map(Number);
  return value / outOf;
}

/** @type {(known: Known, entrant: Entrant, report: Report) => void} */
function checkStatus(known, entrant, report) {
  const checks = [
    { name: "status", expected: known.status, found: entrant.status },
    { name: "tasks", expected: known.tasks ?? 0, found: entrant.tasks ?? 0 },
    ...RANK_COLUMNS.map(([, key]) => ({ name: key, expected: known[key], found: entrant[key] })),
  ];
  runChecks(checks, report);
}

/**
 * Gives nothing where the field could only come from a reported set whose rows are withheld.
 * @type {(run: Recount, board: Leaderboard, known: Known, field: string) => Value | undefined}
 */
function fieldOfEntrant(run, { reported }, { rows, printed }, field) {
  if (rows.length > 0 && Object.hasOwn(rows[0], field)) return onlyValue(rows, field);
  if (reported && !run.sets.has(reported.data)) return undefined;
  return own(printed ?? {}, field) ?? null;
}

/** @type {(run: Recount, board: Leaderboard, known: Known, index: number, report: Report) => void} */
function checkCopies(run, board, known, index, report) {
  const { fields = {}, links = [], filters = [] } = board;
  const { columns, rows } = run.table(board.table);
  for (const column of columns.filter(({ key }) => Object.hasOwn(fields, key))) {
    const { key } = column;
    const value = fieldOfEntrant(run, board, known, fields[key]);
    if (value === undefined) continue;
    const address = isBlank(value) ? null : valueAsText(value).trim();
    const expected = links.includes(key) ? address : copiedCell(run.labels, board, value, column);
    const cell = own(rows[index], key) ?? null;
    if (cell !== expected) report(`data.json: ${key}`, expected, cell);
  }

  for (const field of filters) {
    const expected = fieldOfEntrant(run, board, known, field);
    const found = own(board.entrants[index].filters ?? {}, field);
    if (expected !== undefined) runChecks([{ name: `the filter ${field}`, expected, found }], report);
  }
}

/** @type {(run: Recount, board: Leaderboard, known: Known, index: number) => void} */
function checkEntrant(run, board, known, index) {
  const { reported, entrants } = board;
  const subject = aboutEntrant(run, board, entrants[index]);
  const report = run.reporter(subject);
  checkStatus(known, entrants[index], report);
  checkCopies(run, board, known, index, report);
  if (known.status !== "reported" || !reported || !known.printed) return;

  const expected = reportedScore(valueOf(known.printed, reported.value), reported.scale);
  const found = entrantFigure(run, board, index, "score")?.value;
  if (Number.isNaN(expected)) run.cannotCheck(subject, "The recount cannot read the form of its printed score.");
  else if (!same(expected, found)) report("evidence.json: its reported score", expected, found);
}

/** @type {(run: Recount, board: Leaderboard) => void} */
export function checkEntrants(run, board) {
  const { recipe, entrants } = board;
  const subject = about(`leaderboard ${board.table}`);
  const rows = run.sets.get(recipe.data);
  if (!rows) {
    run.cannotCheck(subject, "Its rows are not available, so its order and ranks were only compared with its scores.");
    return;
  }

  const reportedRows = reportedRowsOf(run, board, rows);
  if (!reportedRows) run.cannotCheck(subject, "The rows of its reported scores and their fields are not available.");
  const { tasks, standings } = rankEntrants(recipe, rows.all);
  const unlisted = everyEntrant(board, standings, reportedRows ?? []);
  const report = run.reporter(subject);
  runChecks([{ name: "tasks", expected: tasks, found: board.tasks ?? 0 }], report);
  for (const [i, entrant] of entrants.entries()) {
    const known = unlisted.get(entrant.value);
    const isOnTrust = !reportedRows && entrant.status === "reported";
    unlisted.delete(entrant.value);
    if (known) checkEntrant(run, board, known, i);
    else if (!isOnTrust) report("evidence.json: entrants", "one that the rows have, once", entrant.name);
  }
  for (const value of unlisted.keys()) {
    report("evidence.json: entrants", nameOf(run.labels, recipe.by, value), undefined);
  }
}
