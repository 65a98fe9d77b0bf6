// The recount of one study.
import { groupBy, messageOf } from "./common.js";
import {
  columnKey,
  compareEntry,
  compareHeadings,
  compareListing,
  comparePage,
  describePlace,
  entriesOf,
  placeKey,
} from "./document.js";
import { describe, describePart, printsDisplay, same } from "./printed.js";
import { evaluate, pairUp } from "./recipes.js";
import { loadInside, parseRows, Rows } from "./rows.js";
import { countWithSign, holm } from "./significance.js";
/** @import { Entry } from "./document.js" */
/** @import { Comparison, DataSet, Estimate, Evidence, Figure, Listing, Load, PageNumber } from "./types.js" */
/** @import { Recipe, Report, Result, Study } from "./types.js" */

/**
 * A value of evidence.json beside the recount's. `size` is as for `same`.
 * @typedef {{name: string, expected: unknown, found: unknown, size?: number}} Check
 */

/**
 * Reports the checks that fail, and says whether all of them hold.
 * @type {(checks: Check[], report: Report) => boolean}
 */
function runChecks(checks, report) {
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

/** @type {(comparison: Comparison, recipe: Recipe, rows: Rows) => Check[]} */
function comparisonChecks(comparison, recipe, rows) {
  /** @type {Check[]} */
  const checks = [];
  const side = rows.select(recipe.where);
  const baseline = rows.select(recipe.baseline);
  if (recipe.test?.task) {
    const { differences, unpaired } = pairUp(recipe.measure, side, baseline, [recipe.test.task]);
    checks.push(
      { name: "tasks", expected: differences.length, found: comparison.tasks ?? 0 },
      { name: "unpaired", expected: unpaired, found: comparison.unpaired ?? 0 },
    );
  }
  if (comparison.pairedBy) {
    const { differences } = pairUp(recipe.measure, side, baseline, comparison.pairedBy);
    checks.push(
      { name: "lower", expected: countWithSign(differences, -1), found: comparison.lower },
      { name: "higher", expected: countWithSign(differences, 1), found: comparison.higher },
      { name: "tied", expected: countWithSign(differences, 0), found: comparison.tied },
    );
  }
  if (comparison.ci90) {
    const measure = { ...recipe.measure, level: 0.9 };
    const { ci, method } = evaluate({ ...recipe, measure }, rows);
    if (method === "bootstrap") return checks;
    const size = Math.max(...comparison.ci90.map(Math.abs));
    checks.push(
      { name: "ci90, lower bound", expected: ci?.[0], found: comparison.ci90[0], size },
      { name: "ci90, upper bound", expected: ci?.[1], found: comparison.ci90[1], size },
    );
  }
  return checks;
}

/** @type {(comparison: Comparison, value: number) => boolean} */
function isSupported({ claim, adjustedP = 1, margin = 0, ci90 }, value) {
  if (claim === undefined) return true;
  if (claim === "equivalent") return ci90 !== undefined && -margin < ci90[0] && ci90[1] < margin;
  const claimedSign = claim === "higher" ? 1 : -1;
  return adjustedP < 0.05 && Math.sign(value) === claimedSign;
}

/**
 * What a figure should be, and why that is not all from the rows.
 * @typedef {{truth: Figure, reason?: string}} Recomputed
 */

/** One study's recount, as it goes. */
class Recount {
  /** @type {Result} */
  result = { matched: 0, different: [], notCheckable: [], files: [] };
  /** @type {Map<string, Rows>} */
  sets = new Map();
  /** @type {Map<string, Figure>} by id, as they should be */
  figures = new Map();

  /**
   * @param {Evidence} evidence
   * @param {Study} study
   */
  constructor(evidence, study) {
    this.evidence = evidence;
    this.study = study;
  }

  /**
   * @param {string} figure
   * @param {string} name
   * @returns {Report}
   */
  reporter(figure, name) {
    return (where, expected, found) => {
      this.result.different.push({ figure, name, where, expected: describe(expected), found: describe(found) });
    };
  }

  /**
   * @param {string} figure
   * @param {string} name
   * @param {string} reason
   */
  cannotCheck(figure, name, reason) {
    this.result.notCheckable.push({ figure, name, reason });
  }

  /**
   * Rows whose hash is wrong are still counted, to name the figures that they move.
   * @param {Load} load
   * @param {DataSet} set
   */
  async readRows(load, set) {
    if (!set.rows) return;
    const { path, sha256 } = set.rows.jsonl;
    const problem = (/** @type {string} */ text) => this.result.files.push({ path, problem: text });
    try {
      const bytes = await loadInside(load, path);
      if (!globalThis.crypto?.subtle) {
        this.cannotCheck("", path, "A browser checks hashes only over https or on localhost.");
      } else if ((await hashOf(bytes)) !== sha256) {
        problem("Its SHA-256 is not the one in evidence.json.");
      }
      const rows = await parseRows(bytes, set.columns);
      if (rows.length !== set.count) problem(`It has ${rows.length} rows, and evidence.json counts ${set.count}.`);
      this.sets.set(set.name, new Rows(rows));
    } catch (error) {
      problem(`It could not be read: ${messageOf(error)}`);
    }
  }

  /**
   * Compares evidence.json with the rows.
   * @param {Figure} figure
   * @param {Report} report
   * @returns {Recomputed}
   */
  recompute(figure, report) {
    const { recipe } = figure;
    const rows = recipe && this.sets.get(recipe.data);
    if (!recipe || !rows) return this.takeOnTrust(figure, report);

    let estimate;
    try {
      estimate = evaluate(recipe, rows);
    } catch (error) {
      report("rows", "rows that fit the recipe", messageOf(error));
      return { truth: figure };
    }

    let reason;
    if (estimate.method === "bootstrap") {
      estimate.ci = figure.ci;
      estimate.p = figure.p;
      reason = "Its interval and p come from a bootstrap, so only its value and n were recounted.";
    }

    const agrees = runChecks(figureChecks(figure, estimate), report);
    if (!agrees) {
      const { value, k, n, ci, se, p } = estimate;
      return { truth: { ...figure, value, k, n, ci, se, p }, reason };
    }
    if (!printsDisplay(figure.display, figure)) {
      report("evidence.json: display", describePart("display", figure), figure.display);
    }
    // Where the two agree the published bits go on, so that a tie is not rounded the other way.
    return { truth: figure, reason };
  }

  /**
   * Of a figure whose rows are not at hand, only its provenance can be checked.
   * @param {Figure} figure
   * @param {Report} report
   * @returns {Recomputed}
   */
  takeOnTrust(figure, report) {
    const { recipe, provenance } = figure;
    if (!recipe) {
      if (provenance !== "reported") report("evidence.json: provenance", "reported", provenance);
      return { truth: figure, reason: "It is reported from a source, with no rows." };
    }

    const published = this.evidence.data.some((set) => set.name === recipe.data && set.rows);
    if (published) return { truth: figure, reason: "Its rows could not be read." };

    if (provenance === "recomputed") report("evidence.json: provenance", "recomputed-from-withheld-rows", provenance);
    return { truth: figure, reason: "Its rows are withheld." };
  }

  /** @param {PageNumber[]} page */
  checkFigures(page) {
    const entries = entriesOf(this.study);
    const byPlace = groupBy(entries, (entry) => placeKey(entry.place));
    const printed = groupBy(page, (number) => number.figure);
    for (const figure of this.evidence.figures) {
      const entry = byPlace.get(placeKey(figure.place))?.shift();
      if (entry) entry.claimed = true;
      this.checkFigure(figure, entry, printed.get(figure.id) ?? []);
    }

    for (const [id, [{ text }]] of printed) {
      const report = this.reporter(id, id);
      if (!this.figures.has(id)) report("the page", "a figure in evidence.json", text);
    }
    this.checkUnclaimed(entries);
  }

  /**
   * @param {Figure} figure
   * @param {Entry | undefined} entry what data.json has in its place
   * @param {PageNumber[]} printed what the page prints of it
   */
  checkFigure(figure, entry, printed) {
    const differencesBefore = this.result.different.length;
    const report = this.reporter(figure.id, figure.name);
    const { truth, reason } = this.recompute(figure, report);
    if (this.figures.has(figure.id)) report("evidence.json: id", "one figure with this id", "two");
    this.figures.set(figure.id, truth);

    compareEntry(truth, entry, report);
    compareHeadings(figure, this.study, report);
    comparePage(truth, printed, report);

    if (reason) this.cannotCheck(figure.id, figure.name, reason);
    else if (this.result.different.length === differencesBefore) this.result.matched++;
  }

  /**
   * Every number in data.json needs a figure or a listing behind it.
   * @param {Entry[]} entries
   */
  checkUnclaimed(entries) {
    const computed = this.evidence.figures.filter((figure) => figure.recipe);
    const computedColumns = new Set(computed.map((figure) => columnKey(figure.place)));
    const listedColumns = new Set();
    for (const { table, fields } of this.evidence.listings ?? []) {
      for (const column of Object.keys(fields)) listedColumns.add(columnKey({ kind: "table", id: table, column }));
    }

    for (const { place, value, claimed } of entries) {
      const isLabel = typeof value === "string" && !computedColumns.has(columnKey(place));
      if (claimed || isLabel || listedColumns.has(columnKey(place))) continue;
      const report = this.reporter("", describePlace(place));
      report("data.json", "a figure in evidence.json", value);
    }
  }

  /** @param {Listing} listing */
  checkListing(listing) {
    const name = `table ${listing.table}`;
    const rows = this.sets.get(listing.data);
    if (!rows) {
      this.cannotCheck("", name, "Its rows are not available.");
      return;
    }

    const table = this.study.tables.find(({ id }) => id === listing.table);
    const report = this.reporter("", name);
    try {
      compareListing(listing, table, rows.select(listing.where), this.evidence.labels, report);
    } catch (error) {
      report("rows", "rows that fit the table", messageOf(error));
    }
  }

  checkComparisons() {
    const { comparisons } = this.evidence;
    const pOf = (/** @type {Comparison} */ comparison) => this.figures.get(comparison.figure)?.p;
    const directed = comparisons.filter(({ claim }) => claim === "higher" || claim === "lower");
    const tested = directed.filter((comparison) => pOf(comparison) !== undefined);
    const adjusted = holm(tested.map((comparison) => Number(pOf(comparison))));
    for (const comparison of comparisons) this.checkComparison(comparison, adjusted[tested.indexOf(comparison)]);
  }

  /**
   * @param {Comparison} comparison
   * @param {number | undefined} adjustedP as it should be
   */
  checkComparison(comparison, adjustedP) {
    const report = this.reporter(comparison.figure, comparison.title);
    const figure = this.figures.get(comparison.figure);

    /** @type {Check[]} */
    const checks = [{ name: "adjustedP", expected: adjustedP, found: comparison.adjustedP }];
    try {
      if (!figure?.recipe) throw new Error("it has no figure");
      const rows = this.sets.get(figure.recipe.data);
      if (rows) checks.push(...comparisonChecks(comparison, figure.recipe, rows));
    } catch (error) {
      report("evidence.json: comparison", "a recipe that fits the rows", messageOf(error));
    }
    runChecks(checks, report);

    const supported = isSupported(comparison, figure?.value ?? 0);
    if (!supported) report("evidence.json: claim", "no support for it", comparison.claim);
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(load: Load, path: string) => Promise<any>} */
async function loadJSON(load, path) {
  const bytes = await load(path);
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * Recomputes every figure of one study, and compares it with evidence.json, data.json and the page.
 * The study holds when `different` and `files` are both empty.
 * @param {{load: Load, page?: PageNumber[]}} input
 * @returns {Promise<Result>}
 */
export async function recount({ load, page }) {
  let fileToBlame = "evidence.json";
  try {
    /** @type {Evidence} */
    const evidence = await loadJSON(load, "evidence.json");
    if (evidence.schema !== "recount-evidence@1") {
      throw new Error(`its schema is ${evidence.schema}, not recount-evidence@1`);
    }

    fileToBlame = "data.json";
    const data = await loadJSON(load, "data.json");
    const run = new Recount(evidence, data.study);

    fileToBlame = "evidence.json or data.json";
    for (const set of evidence.data) await run.readRows(load, set);
    run.checkFigures(page ?? []);
    for (const listing of evidence.listings ?? []) run.checkListing(listing);
    run.checkComparisons();
    return run.result;
  } catch (error) {
    const problem = `It could not be read: ${messageOf(error)}`;
    return { matched: 0, different: [], notCheckable: [], files: [{ path: fileToBlame, problem }] };
  }
}
