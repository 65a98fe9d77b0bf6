// The first step of a measure: which rows count, and what each of them adds.
import { groupBy } from "./common.js";
import { sum } from "./estimators.js";
import { asNumber, asTruth, valueOf } from "./rows.js";
/** @import { Cluster } from "./estimators.js" */
/** @import { Measure, Row, Value } from "./types.js" */

/**
 * @typedef {{row: Row, amount: number, weight: number}} Observation
 *   The amount comes from the measure's `field`, and the weight from its `of`, `per` or `weight`. Each is 1
 *   without that.
 * @typedef {{observed: Observation[], missing: number}} Observed
 * @typedef {(measure: Measure, rows: Row[]) => Observed} Observe
 */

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
export function observeNumbers(measure, rows) {
  return observe(measure, rows, asNumber);
}

/** @type {Observe} */
export function observeOutcomes(measure, rows) {
  return observe(measure, rows, asTruth);
}

/**
 * With `of`, a row holds a number of passes. Without it, a row is one attempt.
 * @type {Observe}
 */
export function observePasses(measure, rows) {
  return measure.of ? observeNumbers(measure, rows) : observeOutcomes(measure, rows);
}

/**
 * A count takes a missing outcome for a failure, unless it is told to skip those.
 * @type {Observe}
 */
export function observeCounted(measure, rows) {
  const missing = measure.missing === "skip" ? "skip" : "fail";
  return observeOutcomes({ ...measure, missing }, rows);
}

/**
 * The field may hold anything, so it gives no amount.
 * @type {Observe}
 */
export function observeEveryRow({ field }, rows) {
  return {
    observed: rows.map((row) => ({ row, amount: 1, weight: 1 })),
    missing: rows.filter((row) => valueOf(row, field) === null).length,
  };
}

export const amounts = (/** @type {Observation[]} */ observed) => observed.map((each) => each.amount);

/** @type {(observed: Observation[]) => Cluster} */
export function totals(observed) {
  return { total: sum(amounts(observed)), size: sum(observed.map((each) => each.weight)) };
}

/** @type {(observed: Observation[], field?: string) => Cluster[]} */
export function clustersOf(observed, field) {
  const groups = groupBy(observed, ({ row }) => valueOf(row, field));
  return Array.from(groups.values(), totals).filter(({ size }) => size !== 0);
}
