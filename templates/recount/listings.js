// Holds the tables that show the rows' own values against those rows.
import { about, groupBy, messageOf, own } from "./common.js";
import { labelOf, nameOf, valueAsText } from "./labels.js";
import { roundedFor } from "./printed.js";
import { asNumber, isBlank, onlyValue, splitBy, valueOf } from "./rows.js";
import { AXES } from "./scatters.js";
/** @import { Recount } from "./run.js" */
/** @import { Column, Copy, Evidence, Labels, Listing, Report, Row, Table, Value } from "./types.js" */

/**
 * Each of a table's rows must be one of those expected. Their order is not compared, since a table may be sorted.
 * @type {(found: Row[], keys: string[], expected: Value[][], report: Report) => void}
 */
export function compareCells(found, keys, expected, report) {
  const unmatched = groupBy(expected, (cells) => JSON.stringify(cells));
  for (const [i, row] of found.entries()) {
    const cells = JSON.stringify(keys.map((key) => own(row, key) ?? null));
    const match = unmatched.get(cells)?.pop();
    if (!match) report(`data.json: row ${i + 1}`, "one of the published rows", cells);
  }
  if (found.length !== expected.length) report("data.json: number of rows", expected.length, found.length);
}

const keysOf = (/** @type {Column[]} */ columns) => columns.map(({ key }) => key);

/** @type {(table: Table, fields: Record<string, string>) => Column[]} */
function columnsShowing(table, fields) {
  const columns = table.columns.filter(({ key }) => Object.hasOwn(fields, key));
  if (columns.length !== Object.keys(fields).length) throw new Error("the table lacks a column of evidence.json");
  return columns;
}

/**
 * A copied number is rounded only where its column has decimals.
 * @type {(value: Value, column: Column, decimals: Listing["decimals"]) => number | null}
 */
function numberCell(value, { key, unit }, decimalsByKey = {}) {
  const number = isBlank(value) ? null : asNumber(value);
  const decimals = own(decimalsByKey, key);
  return number === null || decimals === undefined ? number : roundedFor(number, { unit, decimals });
}

/** @type {(listing: Listing, table: Table, selected: Row[], labels: Labels, report: Report) => void} */
function compareListing({ fields, decimals }, table, selected, labels, report) {
  const columns = columnsShowing(table, fields);
  /** @type {(row: Row, column: Column) => Value} */
  const cellOf = (row, column) => {
    const { key, unit } = column;
    const value = valueOf(row, fields[key]);
    if (value === null || unit !== "text") return numberCell(value, column, decimals);
    return labelOf(labels, fields[key], value) ?? valueAsText(value);
  };
  const expected = selected.map((row) => columns.map((column) => cellOf(row, column)));
  compareCells(table.rows, keysOf(columns), expected, report);
}

/**
 * The cell of a column that copies a field of a group.
 * @type {(labels: Labels, copying: Partial<Listing>, value: Value, column: Column) => Value}
 */
export function copiedCell(labels, { fields = {}, decimals }, value, column) {
  if (value === null || column.unit !== "text") return numberCell(value, column, decimals);
  return nameOf(labels, fields[column.key], value);
}

/**
 * A table with a row for each group may copy a field that has one value in the group.
 * @type {(copy: Copy, table: Table, selected: Row[], labels: Labels, report: Report) => void}
 */
function compareCopy(copy, table, selected, labels, report) {
  const { by, fields, total } = copy;
  const shown = { ...by, ...fields };
  const columns = columnsShowing(table, shown);
  /** @type {(group: Row[], column: Column) => Value} */
  const cellOf = (group, column) => {
    const { key } = column;
    const value = onlyValue(group, shown[key]);
    return Object.hasOwn(by, key) ? nameOf(labels, by[key], value) : copiedCell(labels, copy, value, column);
  };
  const groups = [...splitBy(selected, ...Object.values(by)).values()];
  const expected = groups.map((group) => columns.map((column) => cellOf(group, column)));
  compareCells(total ? table.rows.slice(0, -1) : table.rows, keysOf(columns), expected, report);
}

/**
 * @template {Listing} Kind
 * @param {Recount} run
 * @param {Kind} shown
 * @param {(shown: Kind, table: Table, selected: Row[], labels: Labels, report: Report) => void} compare
 */
function checkShownRows(run, shown, compare) {
  const subject = about(`table ${shown.table}`);
  const rows = run.sets.get(shown.data);
  if (!rows) {
    run.cannotCheck(subject, "Its rows are not available.");
    return;
  }

  const report = run.reporter(subject);
  try {
    compare(shown, run.table(shown.table), rows.select(shown.where), run.labels, report);
  } catch (error) {
    report("rows", "rows that fit the table", messageOf(error));
  }
}

/**
 * Every table that copies fields of the rows, with the keys of the columns that do.
 * @type {(evidence: Evidence) => {table: string, keys: string[]}[]}
 */
export function copiedColumns({ listings = [], copies = [], leaderboards = [], plots = [] }) {
  const scatters = plots.filter(({ kind }) => kind === "scatter");
  const withFields = [...listings, ...copies, ...leaderboards];
  const tables = [
    ...withFields.map(({ table, fields = {} }) => ({ table, keys: Object.keys(fields) })),
    ...scatters.map((plot) => ({ table: plot.id, keys: AXES.filter((key) => plot[key].field) })),
  ];
  return tables.filter(({ keys }) => keys.length > 0);
}

/** @param {Recount} run */
export function checkListings(run) {
  for (const listing of run.evidence.listings ?? []) checkShownRows(run, listing, compareListing);
  for (const copy of run.evidence.copies ?? []) checkShownRows(run, copy, compareCopy);
}
