// Holds data.json against the figures.
import { groupBy, normalSpace, own } from "./common.js";
import { describePart, hasShownPart, prints, printsDisplay, same, stored } from "./printed.js";
import { asNumber } from "./rows.js";
/** @import { Evidence, Figure, Interval, Listing, PageNumber, Place, Report, Row } from "./types.js" */
/** @import { Study, Table, Value } from "./types.js" */

/**
 * A stat, point or cell of data.json. It is claimed once a figure of evidence.json has named its place.
 * @typedef {{place: Place, unit: string, value: Value, n?: number, lo?: number, hi?: number, display?: string,
 *   claimed?: boolean}} Entry
 */

/** @param {Place} place */
export function placeKey({ kind, id, series, label, row, column }) {
  return JSON.stringify([kind, id, series ?? "", label ?? "", row ?? 0, column ?? ""]);
}

export const columnKey = (/** @type {Place} */ place) => placeKey({ ...place, row: 0 });

/** @param {Place} place */
export function describePlace({ kind, id, series, label, row, column }) {
  return [`${kind} ${id}`, series, label, row && `row ${row}`, column].filter(Boolean).join(", ");
}

/**
 * Every stat and point, and every cell that is not null.
 * @param {Study} study
 */
export function entriesOf({ stats, charts, tables }) {
  /** @type {Entry[]} */
  const entries = [];
  for (const { id, ci, value, n, unit, display } of stats) {
    entries.push({ place: { kind: "stat", id }, value, n, unit, display, lo: ci?.[0], hi: ci?.[1] });
  }
  for (const { id, unit, series } of charts) {
    for (const { name, points } of series) {
      for (const { label, value, n, lo, hi } of points) {
        entries.push({ place: { kind: "chart", id, series: name, label }, unit, value, n, lo, hi });
      }
    }
  }
  for (const { id, columns, rows } of tables) {
    for (const [i, row] of rows.entries()) {
      for (const { key, unit } of columns) {
        const value = own(row, key) ?? null;
        if (value !== null) entries.push({ place: { kind: "table", id, row: i + 1, column: key }, unit, value });
      }
    }
  }
  return entries;
}

/**
 * A figure's bounds as data.json holds them. One is moved to the value where rounding would carry the value past it.
 * @type {(figure: Figure) => Interval | []}
 */
function storedBounds(figure) {
  const { value, ci } = figure;
  if (!ci) return [];

  let [lo, hi] = ci.map((bound) => stored(bound, figure));
  if (value !== null && ci[0] <= value) lo = Math.min(lo, stored(value, figure));
  if (value !== null && ci[1] >= value) hi = Math.max(hi, stored(value, figure));
  return [lo, hi];
}

/**
 * @param {Figure} figure as it should be
 * @param {Entry | undefined} entry
 * @param {Report} report
 */
export function compareEntry(figure, entry, report) {
  const { value, n, show, place } = figure;
  if (show) {
    const agrees = entry ? prints(String(entry.value), show, figure) : !hasShownPart(figure);
    if (!agrees) report("data.json", describePart(show, figure), entry?.value);
    return;
  }
  if (!entry) {
    if (value !== null || place.kind === "stat") report("data.json", value ?? "no value", undefined);
    return;
  }

  const storedValue = value === null ? null : stored(value, figure);
  if (!same(entry.value, storedValue)) report("data.json: value", storedValue, entry.value);
  if (entry.unit !== figure.unit) report("data.json: unit", figure.unit, entry.unit);
  if (place.kind === "table") return;

  const [lo, hi] = storedBounds(figure);
  if (!same(entry.n, n)) report("data.json: n", n, entry.n);
  if (!same(entry.lo, lo)) report("data.json: lower bound", lo, entry.lo);
  if (!same(entry.hi, hi)) report("data.json: upper bound", hi, entry.hi);
  if (entry.display !== undefined && !printsDisplay(normalSpace(entry.display), figure)) {
    report("data.json: display", describePart("display", figure), entry.display);
  }
}

/**
 * The cells that say what a figure's row of a table is about.
 * @type {(figure: Figure, study: Study, report: Report) => void}
 */
export function compareHeadings({ headings, place }, study, report) {
  if (!headings) return;
  const table = study.tables.find(({ id }) => id === place.id);
  const row = table?.rows[Number(place.row) - 1];
  if (!row) return;

  for (const [key, heading] of Object.entries(headings)) {
    const found = own(row, key);
    if (found !== heading) report(`data.json: its row's ${key}`, heading, found);
  }
}

/** @type {(figure: Figure, printed: PageNumber[], report: Report) => void} */
export function comparePage(figure, printed, report) {
  const repeats = groupBy(printed, ({ part, text }) => `${part} ${text}`);
  for (const [{ part, text }] of repeats.values()) {
    if (!prints(normalSpace(text), part, figure)) report(`the page: ${part}`, describePart(part, figure), text);
  }
}

/**
 * The cell that a listing has for a row's field.
 * @type {(row: Row, field: string, unit: string, labels: Evidence["labels"]) => Value}
 */
function listedCell(row, field, unit, labels) {
  const value = row[field];
  if (value === null || unit !== "text") return asNumber(value);
  const labelled = own(labels ?? {}, field)?.find((label) => label.value === value);
  return labelled?.label ?? (typeof value === "number" ? withoutExponent(value) : String(value));
}

/**
 * The order of a listing's rows is not compared, since its table may be sorted.
 * @param {Listing} listing
 * @param {Table | undefined} table
 * @param {Row[]} selected
 * @param {Evidence["labels"]} labels
 * @param {Report} report
 */
export function compareListing({ fields }, table, selected, labels, report) {
  const columns = table?.columns.filter(({ key }) => Object.hasOwn(fields, key)) ?? [];
  if (!table || columns.length !== Object.keys(fields).length) {
    report("data.json: columns", Object.keys(fields).join(", "), table?.columns.map(({ key }) => key).join(", "));
    return;
  }

  const unmatched = groupBy(selected, (row) =>
    JSON.stringify(columns.map(({ key, unit }) => listedCell(row, fields[key], unit, labels))),
  );
  for (const [i, row] of table.rows.entries()) {
    const cells = JSON.stringify(columns.map(({ key }) => own(row, key) ?? null));
    const match = unmatched.get(cells)?.pop();
    if (!match) report(`data.json: row ${i + 1}`, "one of the published rows", cells);
  }
  if (table.rows.length !== selected.length) report("data.json: number of rows", selected.length, table.rows.length);
}

/** @param {number} value */
function withoutExponent(value) {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(value)) ?? [];
  if (!exponent) return String(value);

  const digits = first + rest;
  const power = Number(exponent);
  if (power < 0) return `${sign}0.${"0".repeat(-power - 1)}${digits}`;
  return sign + digits.padEnd(power + 1, "0");
}
