// Holds data.json against the figures.
import { about, groupBy, own, plainText } from "./common.js";
import { RANK_COLUMNS } from "./leaderboards.js";
import { copiedColumns } from "./listings.js";
import { describePart, hasShownPart, prints, printsDisplay } from "./parts.js";
import { same, stored } from "./printed.js";
import { asJSON } from "./text.js";
/** @import { Recount } from "./run.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Evidence, Figure, Interval, Place, Report, Study, Value } from "./types.js" */

/** @param {Bytes} bytes */
export function asDocument(bytes) {
  const data = asJSON(bytes);
  if (!data?.study) throw new Error("it has no study");
  return data;
}

/**
 * A stat, point or cell of data.json. It is claimed once a figure of evidence.json has named its place.
 * @typedef {{place: Place, unit: string, value: Value, n?: number, lo?: number, hi?: number, display?: string,
 *   claimed?: boolean}} Entry
 */

/** @param {Place} place */
export function placeKey({ kind, id, series, label, row, column }) {
  return JSON.stringify([kind, id, series ?? "", label ?? "", row ?? 0, column ?? ""]);
}

const columnKey = (/** @type {Place} */ place) => placeKey({ ...place, row: 0 });

/** @param {Place} place */
function describePlace({ kind, id, series, label, row, column }) {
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
export function storedBounds(figure) {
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
function compareEntry(figure, entry, report) {
  const { value, n, show, place } = figure;
  if (show) {
    const asStored = { ...figure, places: undefined };
    const agrees = entry ? prints(String(entry.value), show, asStored) : !hasShownPart(figure);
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
  if (entry.display !== undefined && !printsDisplay(plainText(entry.display), figure)) {
    report("data.json: display", describePart("display", figure), entry.display);
  }
}

/**
 * The cells that say what a figure's row of a table is about.
 * @type {(figure: Figure, study: Study, report: Report) => void}
 */
function compareHeadings({ headings, place }, study, report) {
  if (!headings) return;
  const table = study.tables.find(({ id }) => id === place.id);
  const row = table?.rows[Number(place.row) - 1];
  if (!row) return;

  for (const [key, heading] of Object.entries(headings)) {
    const found = own(row, key);
    if (found !== heading) report(`data.json: its row's ${key}`, heading, found);
  }
}

/**
 * The columns whose cells are no figures, and are held against the rows in some other way.
 * @type {(evidence: Evidence) => Set<string>}
 */
function columnsCheckedApart(evidence) {
  const keysOfRanks = RANK_COLUMNS.map(([key]) => key);
  const ranks = (evidence.leaderboards ?? []).map(({ table }) => ({ table, keys: keysOfRanks }));
  const places = [...copiedColumns(evidence), ...ranks].flatMap(({ table, keys }) => {
    return keys.map((column) => ({ kind: "table", id: table, column }));
  });
  return new Set(places.map(columnKey));
}

/**
 * Every number in data.json needs a figure, a rank or a row's value behind it.
 * @type {(run: Recount, entries: Entry[]) => void}
 */
function checkUnclaimed(run, entries) {
  const computed = run.evidence.figures.filter((figure) => figure.recipe);
  const computedColumns = new Set(computed.map((figure) => columnKey(figure.place)));
  const listedColumns = columnsCheckedApart(run.evidence);
  for (const { place, value, claimed } of entries) {
    const isLabel = typeof value === "string" && !computedColumns.has(columnKey(place));
    if (claimed || isLabel || listedColumns.has(columnKey(place))) continue;
    const report = run.reporter(about(describePlace(place)));
    report("data.json", "a figure in evidence.json", value);
  }
}

/**
 * Holds each figure against its place in data.json.
 * @param {Recount} run
 */
export function checkDocument(run) {
  const entries = entriesOf(run.study);
  const byPlace = groupBy(entries, (entry) => placeKey(entry.place));
  for (const figure of run.figures.values()) {
    const entry = byPlace.get(placeKey(figure.place))?.shift();
    if (entry) entry.claimed = true;
    const report = run.reporter(figure);
    compareEntry(figure, entry, report);
    compareHeadings(figure, run.study, report);
  }
  checkUnclaimed(run, entries);
}
