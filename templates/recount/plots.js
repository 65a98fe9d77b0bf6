// Holds each scatter, heat map and line on a numeric axis against its figures and rows.
import { about, isSameJSON, messageOf, own } from "./common.js";
import { runChecks } from "./figures.js";
import { nameOf } from "./labels.js";
import { compareCells } from "./listings.js";
import { asNumber, isBlank, onlyValue, splitBy } from "./rows.js";
import { AXES, frontierCell, scatterOf } from "./scatters.js";
/** @import { Recount } from "./run.js" */
/** @import { Axis, Figure, Plot, Report, Row, Value } from "./types.js" */

/**
 * The one value that a figure's recipe selects in a field, if there is just one.
 * @type {(figure: Figure | undefined, field: string) => Value | undefined}
 */
export function selectedValue(figure, field) {
  const values = own(figure?.recipe?.where ?? {}, field);
  return values?.length === 1 ? values[0] : undefined;
}

/**
 * Figures that are set against one another must take one measure.
 * @type {(run: Recount, figures: Figure[]) => void}
 */
export function checkOneMeasure(run, figures) {
  const measure = figures.find(({ recipe }) => recipe)?.recipe?.measure;
  for (const figure of figures) {
    if (!figure.recipe || isSameJSON(figure.recipe.measure, measure)) continue;
    run.reporter(figure)("evidence.json: its measure", JSON.stringify(measure), JSON.stringify(figure.recipe.measure));
  }
}

/**
 * A figure must select the value that its row or its column is named for.
 * @type {(run: Recount, figure: Figure, field: string, name: unknown) => void}
 */
function checkSelects(run, figure, field, name) {
  const value = selectedValue(figure, field);
  const selected = value === undefined ? value : nameOf(run.labels, field, value);
  if (selected !== name) run.reporter(figure)(`evidence.json: the ${field} that it selects`, name, selected);
}

/** @type {(rows: Row[], axis: Axis) => Value} */
function axisCell(rows, { field = "", scale }) {
  const value = onlyValue(rows, field);
  if (isBlank(value)) return null;
  return scale === "date" ? String(value).trim() : asNumber(value);
}

/**
 * The table has a row for each entrant, with its name and what a scatter copies of it.
 * @type {(run: Recount, plot: Plot, rows: Row[], report: Report) => void}
 */
function checkEntrantRows(run, plot, rows, report) {
  const { by = "", series } = plot;
  const copiedAxes = AXES.filter((key) => plot.kind === "scatter" && plot[key].field);
  const keys = [by, ...(series ? ["series"] : []), ...copiedAxes];
  const expected = Array.from(splitBy(rows, by), ([value, itsRows]) => [
    nameOf(run.labels, by, value),
    ...(series ? [nameOf(run.labels, series, onlyValue(itsRows, series))] : []),
    ...copiedAxes.map((key) => axisCell(itsRows, plot[key])),
  ]);
  compareCells(run.table(plot.id).rows, keys, expected, report);
}

/**
 * Checks what a scatter and a heat map share, and gives the selected rows where they are at hand.
 * @type {(run: Recount, plot: Plot, report: Report) => Row[] | undefined}
 */
function checkPlotTable(run, plot, report) {
  const { id, data = "", by = "", where } = plot;
  const table = run.table(id);
  for (const figure of run.figuresIn("table", id)) {
    checkSelects(run, figure, by, own(table.rows[Number(figure.place.row) - 1] ?? {}, by));
  }

  const rows = run.sets.get(data)?.select(where);
  if (rows) checkEntrantRows(run, plot, rows, report);
  else run.cannotCheck(about(`chart ${id}`), "Its rows are not available, so its list of entrants was not checked.");
  return rows;
}

/** @type {(run: Recount, plot: Plot, report: Report) => void} */
function checkScatter(run, plot, report) {
  checkPlotTable(run, plot, report);
  const { rows } = run.table(plot.id);
  const { points } = scatterOf(run, plot);
  for (const [i, point] of points.entries()) {
    const where = `data.json: whether ${point.name} is on the frontier`;
    if (rows[i].frontier !== frontierCell(point)) report(where, frontierCell(point), rows[i].frontier);
  }
  for (const key of AXES.filter((each) => !plot[each].field)) {
    const figures = points.flatMap((point) => point[key].figure ?? []);
    runChecks([{ name: `figures of ${key}`, expected: points.length, found: figures.length }], report);
    checkOneMeasure(run, figures);
  }
}

/** @type {(run: Recount, plot: Plot, report: Report) => void} */
function checkHeatMap(run, plot, report) {
  const { id, by = "", across = "" } = plot;
  const rows = checkPlotTable(run, plot, report);
  const figures = run.figuresIn("table", id);
  const labels = new Map(run.table(id).columns.map(({ key, label }) => [key, label]));
  for (const figure of figures) checkSelects(run, figure, across, labels.get(figure.place.column ?? ""));
  checkOneMeasure(run, figures);
  if (!rows) return;

  const shown = new Set(figures.map((each) => JSON.stringify([selectedValue(each, by), selectedValue(each, across)])));
  for (const cell of splitBy(rows, by, across).keys()) {
    if (!shown.has(String(cell))) report("evidence.json: its cells", cell, undefined);
  }
}

/**
 * The number at which a point of a line stands.
 * @type {(figure: Figure, axis: Axis) => number | undefined}
 */
function placeOnLine(figure, { field = "", upTo }) {
  if (upTo) return own(figure.recipe?.measure.upTo ?? {}, field);
  const text = String(selectedValue(figure, field) ?? figure.place.label);
  return isBlank(text) || Number.isNaN(Number(text)) ? undefined : Number(text);
}

/** @type {(run: Recount, plot: Plot) => void} */
function checkLine(run, { id, x }) {
  for (const figure of run.figuresIn("chart", id)) {
    const found = own(x.at ?? {}, figure.place.label ?? "");
    runChecks([{ name: "its place on the axis", expected: placeOnLine(figure, x), found }], run.reporter(figure));
  }
}

/** @type {Record<string, (run: Recount, plot: Plot, report: Report) => void>} */
const PLOT_CHECKS = { scatter: checkScatter, heatmap: checkHeatMap, line: checkLine };

/** @param {Recount} run */
export function checkPlots(run) {
  for (const plot of run.evidence.plots ?? []) {
    const report = run.reporter(about(`chart ${plot.id}`));
    try {
      const check = own(PLOT_CHECKS, plot.kind);
      if (!check) throw new Error(`"${plot.kind}" is no kind of plot that this file knows`);
      check(run, plot, report);
    } catch (error) {
      report("rows", "rows that fit the chart", messageOf(error));
    }
  }
}
