// The measures, each of which reduces rows to a value.
import { groupBy, own } from "./common.js";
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
  wilson,
} from "./estimators.js";
import { asNumber, asTruth, valueOf } from "./rows.js";
import { fisher, newcombe, welch } from "./significance.js";
import { weightedMeanOf } from "./weighted.js";
/** @import { Cluster } from "./estimators.js" */
/** @import { Estimate, Measure, Row, Value } from "./types.js" */

/**
 * A measure is taken in two steps: it observes the rows that count, and then reduces those to a value.
 *
 * @typedef {{row: Row, amount: number, weight: number}} Observation
 *   The amount comes from the measure's `field`, and the weight from its `of`, `per` or `weight`. Each is 1
 *   without that.
 * @typedef {{value: number | null, k?: number, n: number, interval?: () => Partial<Estimate>}} Reduced
 *   The interval is a function because most reductions, those of tasks and pairs, need none.
 * @typedef {{observed: Observation[], missing: number}} Observed
 * @typedef {Observed & Reduced} Taken
 *
 * @typedef {(measure: Measure, rows: Row[]) => Observed} Observe
 * @typedef {(measure: Measure, observed: Observation[]) => Reduced} Reduce
 * @typedef {(measure: Measure, a: Taken, b: Taken, gap: number) => Partial<Estimate>} TestOverAttempts
 *
 * @typedef {object} MeasureKind
 * @property {Observe} observe
 * @property {Reduce} reduce
 * @property {TestOverAttempts} [testOverAttempts] of the gap between two sides whose attempts are not paired
 * @property {boolean} [isShare] its values lie between 0 and 1
 */

/**
 * Every measure that this file knows, by the `kind` in its recipe.
 * @type {Record<string, MeasureKind>}
 */
const MEASURES = {
  count: { observe: observeCounted, reduce: countOf },
  distinct: { observe: observeEveryRow, reduce: distinctOf },
  rate: { observe: observePasses, reduce: rateOf, testOverAttempts: testRates, isShare: true },
  share: { observe: observeNumbers, reduce: shareOf, isShare: true },
  passAt: { observe: observeOutcomes, reduce: passAtOf, isShare: true },
  passAll: { observe: observeOutcomes, reduce: passAllOf, isShare: true },
  sum: { observe: observeNumbers, reduce: sumOf },
  min: { observe: observeNumbers, reduce: minOf },
  max: { observe: observeNumbers, reduce: maxOf },
  mean: { observe: observeNumbers, reduce: meanOf, testOverAttempts: testMeans },
  median: { observe: observeNumbers, reduce: medianOf, testOverAttempts: testQuantiles },
  quantile: { observe: observeNumbers, reduce: quantileOf, testOverAttempts: testQuantiles },
};

/** @param {Measure} measure */
export function kindOf({ kind }) {
  const known = own(MEASURES, kind);
  if (!known) throw new Error(`"${kind}" is no measure that this file knows`);
  return known;
}

/** @type {(measure: Measure, rows: Row[]) => Taken} */
export function take(measure, rows) {
  const kind = kindOf(measure);
  const { observed, missing } = kind.observe(measure, rows);
  const reduce = measure.weight ? weightedMeanOf : kind.reduce;
  return { ...reduce(measure, observed), observed, missing };
}

/** @type {(measure: Measure, rows: Row[], readAmount: (value: Value) => number | null) => Observed} */
function observe(measure, rows, readAmount) {
  const weightField = measure.of || measure.per || measure.weight;
  const amountIfMissing = measure.missing === "fail" ? 0 : null;
  const observed = [];
  let missing = 0;
  for (const row of rows) {
    const found = measure.field ? readAmount(valueOf(row, measure.field)) : 1;
    const weight = weightField ? asNumber(valueOf(row, weightField)) : 1;
    const amount = found ?? amountIfMissing;
    if (found === null || weight === null) missing++;
    if (amount !== null && weight !== null) observed.push({ row, amount, weight });
  }
  return { observed, missing };
}

/** @type {Observe} */
function observeNumbers(measure, rows) {
  return observe(measure, rows, asNumber);
}

/** @type {Observe} */
function observeOutcomes(measure, rows) {
  return observe(measure, rows, asTruth);
}

/**
 * With `of`, a row holds a number of passes. Without it, a row is one attempt.
 * @type {Observe}
 */
function observePasses(measure, rows) {
  return measure.of ? observeNumbers(measure, rows) : observeOutcomes(measure, rows);
}

/**
 * A count takes a missing outcome for a failure, unless it is told to skip those.
 * @type {Observe}
 */
function observeCounted(measure, rows) {
  const missing = measure.missing === "skip" ? "skip" : "fail";
  return observeOutcomes({ ...measure, missing }, rows);
}

/**
 * The field may hold anything, so it gives no amount.
 * @type {Observe}
 */
function observeEveryRow({ field }, rows) {
  return {
    observed: rows.map((row) => ({ row, amount: 1, weight: 1 })),
    missing: rows.filter((row) => valueOf(row, field) === null).length,
  };
}

const amounts = (/** @type {Observation[]} */ observed) => observed.map((each) => each.amount);

/** @type {(observed: Observation[]) => Cluster} */
function totals(observed) {
  return { total: sum(amounts(observed)), size: sum(observed.map((each) => each.weight)) };
}

/** @type {(observed: Observation[], field?: string) => Cluster[]} */
function clustersOf(observed, field) {
  const groups = groupBy(observed, ({ row }) => valueOf(row, field));
  return Array.from(groups.values(), totals).filter(({ size }) => size !== 0);
}

/** @type {(k: number, n: number) => Reduced} */
const ratio = (k, n) => ({ value: n === 0 ? null : k / n, k, n });

/** @type {Reduced} */
const NO_VALUE = { value: null, n: 0 };

/** @type {Reduce} */
function countOf({ field }, observed) {
  const n = observed.length;
  if (!field) return { value: n, n };
  const k = sum(amounts(observed));
  return { value: k, k, n };
}

/** @type {Reduce} */
function distinctOf({ field }, observed) {
  const values = new Set(observed.map(({ row }) => valueOf(row, field)));
  values.delete(null);
  return { value: values.size, n: observed.length };
}

/**
 * Counts the groups in which anything passed, out of all the groups.
 * @type {(observed: Observation[], field: string) => Cluster}
 */
function groupsWithAnyPass(observed, field) {
  const groups = clustersOf(observed, field);
  return { total: groups.filter(({ total }) => total > 0).length, size: groups.length };
}

/** @type {Reduce} */
function rateOf({ any, cluster, interval: method, level }, observed) {
  const { total: k, size: n } = any ? groupsWithAnyPass(observed, any) : totals(observed);
  const interval = () => {
    if (cluster) return clusteredWilson(clustersOf(observed, cluster), n, level);
    const se = Math.sqrt(((k / n) * (1 - k / n)) / n);
    if (method === "clopper-pearson") return { ci: clopperPearson(k, n, level), se, method };
    return { ci: wilson(k, n, level), se, method: "wilson" };
  };
  return { ...ratio(k, n), interval };
}

/** @type {Reduce} */
function shareOf({ by, top }, observed) {
  const groupTotals = clustersOf(observed, by).map(({ total }) => total);
  const largest = groupTotals.sort((a, b) => b - a).slice(0, top);
  return ratio(sum(largest), sum(amounts(observed)));
}

/**
 * The mean of a chance over the tasks that have at least k attempts.
 * @type {(measure: Measure, observed: Observation[], chanceOf: (task: Cluster, k: number) => number) => Reduced}
 */
function meanChance({ task, k = 1, level }, observed, chanceOf) {
  const tasks = clustersOf(observed, task).filter(({ size }) => size >= k);
  if (tasks.length === 0) return NO_VALUE;

  const chances = tasks.map((each) => chanceOf(each, k));
  const interval = () => {
    const clusters = chances.map((total) => ({ total, size: 1 }));
    const attempts = sum(tasks.map(({ size }) => size));
    return clusteredWilson(clusters, attempts, level);
  };
  return { value: sum(chances) / tasks.length, n: tasks.length, interval };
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
  if (per) return ratio(total, size);
  return observed.length === 0 ? NO_VALUE : { value: total, n: observed.length };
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
  return { value, n: values.length, interval };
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
