// Holds each figure of evidence.json against the rows.
import { messageOf } from "./common.js";
import { describePart, printsDisplay } from "./parts.js";
import { same } from "./printed.js";
import { evaluate } from "./recipes.js";
/** @import { Rows } from "./rows.js" */
/** @import { Recount } from "./run.js" */
/** @import { Estimate, Figure, Recipe, Report } from "./types.js" */

/**
 * A value of evidence.json beside the recount's. `size` is as for `same`.
 * @typedef {{name: string, expected: unknown, found: unknown, size?: number}} Check
 */

/**
 * Reports the checks that fail, and says whether all of them hold.
 * @type {(checks: Check[], report: Report) => boolean}
 */
export function runChecks(checks, report) {
  const failed = checks.filter(({ expected, found, size }) => !same(expected, found, size));
  for (const { name, expected, found } of failed) report(`evidence.json: ${name}`, expected, found);
  return failed.length === 0;
}

/** @type {(figure: Figure, estimate: Estimate) => Check[]} */
function figureChecks(figure, { value, k, n, ci, se, p, method, rows = 0, missing = 0 }) {
  const size = Math.max(Math.abs(value ?? 0), ...(ci ?? []).map(Math.abs));
  return [
    { name: "value", expected: value, found: figure.value },
    { name: "k", expected: k, found: figure.k },
    { name: "n", expected: n, found: figure.n },
    { name: "method", expected: method, found: figure.method },
    { name: "lower bound", expected: ci?.[0], found: figure.ci?.[0], size },
    { name: "upper bound", expected: ci?.[1], found: figure.ci?.[1], size },
    { name: "standard error", expected: se ?? 0, found: figure.se ?? 0, size },
    { name: "p", expected: p, found: figure.p },
    { name: "rows", expected: rows, found: figure.rows ?? 0 },
    { name: "missing", expected: missing, found: figure.missing ?? 0 },
  ];
}

/**
 * Gives the figure as it should be.
 * @type {(run: Recount, figure: Figure, recipe: Recipe, rows: Rows) => Figure}
 */
function recompute(run, figure, recipe, rows) {
  const report = run.reporter(figure);
  let estimate;
  try {
    estimate = evaluate(recipe, rows);
  } catch (error) {
    report("rows", "rows that fit the recipe", messageOf(error));
    return figure;
  }

  if (estimate.method === "bootstrap") {
    estimate.ci = figure.ci;
    estimate.p = figure.p;
    run.cannotCheck(figure, "Its interval and p come from a bootstrap, so only its value and n were recounted.");
  }

  const agrees = runChecks(figureChecks(figure, estimate), report);
  if (!agrees) {
    const { value, k, n, ci, se, p } = estimate;
    return { ...figure, value, k, n, ci, se, p };
  }
  if (!printsDisplay(figure.display, figure)) {
    report("evidence.json: display", describePart("display", figure), figure.display);
  }
  // Where the two agree the published bits go on, so that a tie is not rounded the other way.
  return figure;
}

/**
 * Of a figure whose rows are not at hand, only its provenance can be checked.
 * @type {(run: Recount, figure: Figure) => Figure}
 */
function takeOnTrust(run, figure) {
  const { recipe, provenance } = figure;
  const report = run.reporter(figure);
  if (!recipe) {
    if (provenance !== "reported") report("evidence.json: provenance", "reported", provenance);
    run.cannotCheck(figure, "It is reported from a source, with no rows.");
  } else if (run.evidence.data.some((set) => set.name === recipe.data && set.rows)) {
    run.cannotCheck(figure, "Its rows could not be read.");
  } else {
    if (provenance === "recomputed") report("evidence.json: provenance", "recomputed-from-withheld-rows", provenance);
    run.cannotCheck(figure, "Its rows are withheld.");
  }
  return figure;
}

/**
 * Works out what each figure should be, which every later step holds its copies against.
 * @param {Recount} run
 */
export function recomputeFigures(run) {
  for (const figure of run.evidence.figures) {
    if (run.figures.has(figure.id)) run.reporter(figure)("evidence.json: id", "one figure with this id", "two");
    const { recipe } = figure;
    const rows = recipe && run.sets.get(recipe.data);
    run.addFigure(rows ? recompute(run, figure, recipe, rows) : takeOnTrust(run, figure));
  }
}
