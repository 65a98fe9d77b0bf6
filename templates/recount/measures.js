// The measures, each of which reduces rows to a value.
import { own } from "./common.js";
import { takeFormula, takeMacro } from "./compounds.js";
import {
  allAmong,
  clopperPearson,
  clusteredMean,
  clusteredWilson,
  greatest,
  least,
  quantile,
  quantileInterval,
  standardError,
  sum,
  tInterval,
  wilsonEstimate,
} from "./estimators.js";
import {
  amounts,
  clustersOf,
  observeCounted,
  observeEveryRow,
  observeNumbers,
  observePasses,
  observeRepeats,
  totals,
} from "./observations.js";
import { valueOf } from "./rows.js";
import { fisher, newcombe, welch } from "./significance.js";
import { meanOfGroupsWithout, ratioWithout, sumWithout, unknownWithout } from "./without.js";
/** @import { Cluster } from "./estimators.js" */
/** @import { Observation, Observe, Observed } from "./observations.js" */
/** @import { Estimate, Measure, Row } from "./types.js" */
/** @import { Without } from "./without.js" */

/**
 * @typedef {object} Reduced
 * @property {number | null} value
 * @property {number} [k]
 * @property {number} n
 * @property {() => Partial<Estimate>} [interval] a function, as most reductions (those of tasks and pairs) need none
 * @property {Without} [without] absent where the value does not come from running sums, as a median does not
 *
 * @typedef {Observed & Reduced & {without: Without}} Taken
 * @typedef {(measure: Measure, observed: Observation[]) => Reduced} Reduce
 * @typedef {(measure: Measure, rows: Row[]) => Taken} Take
 * @typedef {(measure: Measure, a: Taken, b: Taken, gap: number) => Partial<Estimate>} TestOverAttempts
 *
 * @typedef {object} MeasureKind
 * @property {Take} take
 * @property {TestOverAttempts} [testOverAttempts] of the gap between two sides whose attempts are not paired
 * @property {boolean} [isShare] its values lie between 0 and 1
 * @property {boolean} [hasInterval] one that rests on a standard error, whatever its recipe says
 * @property {boolean} [needsEveryValue] it does not come from running sums, so nothing can be left out of it
 */

/**
 * Every measure that this file knows, by the `kind` in its recipe.
 * @type {Record<string, MeasureKind>}
 */
const MEASURES = {
  count: { take: inSteps(observeCounted, countOf) },
  distinct: { take: inSteps(observeEveryRow, distinctOf), needsEveryValue: true },
  rate: { take: inSteps(observePasses, rateOf), testOverAttempts: testRates, isShare: true, hasInterval: true },
  share: { take: inSteps(observeNumbers, shareOf), isShare: true, needsEveryValue: true },
  passAt: { take: inSteps(observeRepeats, passAtOf), isShare: true, hasInterval: true },
  passAll: { take: inSteps(observeRepeats, passAllOf), isShare: true, hasInterval: true },
  sum: { take: inSteps(observeNumbers, sumOf) },
  min: { take: inSteps(observeNumbers, minOf), needsEveryValue: true },
  max: { take: inSteps(observeNumbers, maxOf), needsEveryValue: true },
  mean: { take: inSteps(observeNumbers, meanOf), testOverAttempts: testMeans, hasInterval: true },
  median: { take: inSteps(observeNumbers, medianOf), testOverAttempts: testQuantiles, needsEveryValue: true },
  quantile: { take: inSteps(observeNumbers, quantileOf), testOverAttempts: testQuantiles, needsEveryValue: true },
  formula: { take: takeFormula },
};

/** @param {Measure} measure */
export function kindOf({ kind }) {
  const known = own(MEASURES, kind);
  if (!known) throw new Error(`"${kind}" is no measure that this file knows`);
  return known;
}

/** Whether a measure's values lie between 0 and 1. */
export const isShare = (/** @type {Measure} */ measure) => Boolean(measure.bounded || kindOf(measure).isShare);

/** @type {Take} */
export function take(measure, rows) {
  return measure.macro ? takeMacro(measure, rows) : kindOf(measure).take(measure, rows);
}

/**
 * Most measures observe the rows that count, and then reduce those to a value.
 * @type {(observe: Observe, reduce: Reduce) => Take}
 */
function inSteps(observe, reduce) {
  return (measure, rows) => {
    const { observed, lacking } = observe(measure, rows);
    const reduced = measure.weight ? weightedMeanOf(observed) : reduce(measure, observed);
    return { ...reduced, without: reduced.without ?? unknownWithout(observed), observed, lacking };
  };
}

/** @type {(k: number, n: number) => Reduced} */
const ratio = (k, n) => ({ value: n === 0 ? null : k / n, k, n });

/** @type {Reduced} */
const NO_VALUE = { value: null, n: 0 };

/** @type {Reduce} */
function countOf({ field }, observed) {
  const n = observed.length;
  const value = sum(amounts(observed));
  return { value, k: field ? value : undefined, n, without: sumWithout(observed, 0) };
}

/** @type {Reduce} */
function distinctOf({ field }, observed) {
  const values = new Set(observed.map(({ row }) => valueOf(row, field)));
  values.delete(null);
  return { value: values.size, n: observed.length };
}

/** @type {(observed: Observation[]) => Reduced} */
function weightedMeanOf(observed) {
  const weighted = observed.map(({ row, amount, weight }) => ({ row, amount: amount * weight, weight }));
  const { total, size } = totals(weighted);
  return { value: ratio(total, size).value, n: observed.length, without: ratioWithout(weighted) };
}

/**
 * The share of a field's groups in which anything passed.
 * @type {(observed: Observation[], field: string) => Cluster & {without: Without}}
 */
function groupsWithAnyPass(observed, field) {
  const anyPassed = (/** @type {Cluster} */ { total }) => Number(total > 0);
  const passes = clustersOf(observed, field).map(anyPassed);
  return { total: sum(passes), size: passes.length, without: meanOfGroupsWithout(observed, field, anyPassed) };
}

/** @type {Reduce} */
function rateOf({ any, cluster, interval: method, level }, observed) {
  const counted = any ? groupsWithAnyPass(observed, any) : { ...totals(observed), without: ratioWithout(observed) };
  const { total: k, size: n, without } = counted;
  const interval = () => {
    if (cluster) return clusteredWilson(clustersOf(observed, cluster), n, level);
    const usual = wilsonEstimate(k, n, level);
    return method === "clopper-pearson" ? { ...usual, ci: clopperPearson(k, n, level), method } : usual;
  };
  return { ...ratio(k, n), interval, without };
}

/** @type {Reduce} */
function shareOf({ by, top }, observed) {
  const groupTotals = clustersOf(observed, by).map(({ total }) => total);
  const largest = groupTotals.sort((a, b) => b - a).slice(0, top);
  return ratio(sum(largest), sum(amounts(observed)));
}

/**
 * The mean of a chance over the tasks.
 * @type {(measure: Measure, observed: Observation[], chanceOf: (task: Cluster, k: number) => number) => Reduced}
 */
function meanChance({ task, k = 1, level, missing }, observed, chanceOf) {
  const tasks = clustersOf(observed, task);
  if (tasks.length === 0) return NO_VALUE;

  const chances = tasks.map((each) => chanceOf(each, k));
  const interval = () => {
    const clusters = chances.map((total) => ({ total, size: 1 }));
    const attempts = sum(tasks.map(({ size }) => size));
    return clusteredWilson(clusters, attempts, level);
  };
  const ofTooFew = missing === "skip" ? null : NaN;
  const without = meanOfGroupsWithout(observed, task, (rest) => (rest.size < k ? ofTooFew : chanceOf(rest, k)));
  return { value: sum(chances) / tasks.length, n: tasks.length, interval, without };
}

/** @type {Reduce} */
function passAtOf(measure, observed) {
  return meanChance(measure, observed, ({ total, size }, k) => 1 - allAmong(size - total, size, k));
}

/** @type {Reduce} */
function passAllOf(measure, observed) {
  return meanChance(measure, observed, ({ total, size }, k) => allAmong(total, size, k));
}

/** @type {Reduce} */
function sumOf({ per }, observed) {
  const { total, size } = totals(observed);
  if (per) return { ...ratio(total, size), without: ratioWithout(observed) };
  return observed.length === 0 ? NO_VALUE : { value: total, n: observed.length, without: sumWithout(observed, NaN) };
}

/** @type {Reduce} */
function minOf(_, observed) {
  return observed.length === 0 ? NO_VALUE : { value: least(amounts(observed)), n: observed.length };
}

/** @type {Reduce} */
function maxOf(_, observed) {
  return observed.length === 0 ? NO_VALUE : { value: greatest(amounts(observed)), n: observed.length };
}

/** @type {Reduce} */
function meanOf({ cluster, level }, observed) {
  if (observed.length === 0) return NO_VALUE;

  const values = amounts(observed);
  const value = sum(values) / values.length;
  const interval = () => {
    const clusters = cluster ? clustersOf(observed, cluster) : undefined;
    const freedom = (clusters ?? values).length - 1;
    if (freedom < 1) return {};
    const se = clusters ? clusteredMean(clusters).se : standardError(values);
    if (se === 0) return {};
    return { ci: tInterval(value, se, freedom, level), se, method: clusters ? "clustered-t" : "t" };
  };
  return { value, n: values.length, interval, without: ratioWithout(observed) };
}

/** @type {Reduce} */
function quantileOf({ q = 0, level }, observed) {
  if (observed.length === 0) return NO_VALUE;

  const sorted = Float64Array.from(amounts(observed)).sort();
  const interval = () => {
    const ci = quantileInterval(sorted, q, level);
    return ci ? { ci, method: "order-statistics" } : {};
  };
  return { value: quantile(sorted, q), n: sorted.length, interval };
}

/** @type {Reduce} */
function medianOf(measure, observed) {
  return quantileOf({ ...measure, q: 0.5 }, observed);
}

/** @type {TestOverAttempts} */
function testRates({ level }, a, b) {
  const ka = a.k ?? 0;
  const kb = b.k ?? 0;
  return {
    method: "newcombe-fisher",
    ci: newcombe(ka, a.n, kb, b.n, level),
    p: fisher([ka, a.n - ka, kb, b.n - kb]),
  };
}

/** @type {TestOverAttempts} */
function testMeans({ level }, a, b, gap) {
  return welch(gap, amounts(a.observed), amounts(b.observed), level);
}

/**
 * A bootstrap is not repeated here, so this only says whether there are enough values for one.
 * @type {TestOverAttempts}
 */
function testQuantiles({ q = 0.5 }, a, b) {
  const valuesBeyond = Math.min(a.n, b.n) * Math.min(q, 1 - q);
  return valuesBeyond < 2.5 - 1e-12 ? {} : { method: "bootstrap" };
}
