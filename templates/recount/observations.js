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
 * @typedef {{observed: Observation[], lacking: Row[]}} Observed `lacking` has the rows that lack a value that is read
 * @typedef {(measure: Measure, rows: Row[]) => Observed} Observe
 */

/**
 * A success counts only within the limits, and is not known to be one where a limited field is missing.
 * @type {(amount: number | null, row: Row, limits: [string, number][]) => number | null}
 */
function withinLimits(amount, row, limits) {
  if (!amount) return amount;
  let isKnown = true;
  for (const [field, limit] of limits) {
    const spent = asNumber(valueOf(row, field));
    if (spent === null) isKnown = false;
    else if (spent > limit) return 0;
  }
  return isKnown ? amount : null;
}

/** @type {(measure: Measure, rows: Row[], readAmount: (value: Value) => number | null) => Observed} */
function observe(measure, rows, readAmount) {
  const weightField = measure.of || measure.per || measure.weight;
  const amountIfMissing = measure.missing === "fail" ? 0 : null;
  const limits = Object.entries(measure.upTo ?? {});
  const observed = [];
  const lacking = [];
  for (const row of rows) {
    const found = measure.field ? withinLimits(readAmount(valueOf(row, measure.field)), row, limits) : 1;
    const weight = weightField ? asNumber(valueOf(row, weightField)) : 1;
    const amount = found ?? amountIfMissing;
    if (found === null || weight === null) lacking.push(row);
    if (amount !== null && weight !== null) observed.push({ row, amount, weight });
  }
  return { observed, lacking };
}

/** @type {Observe} */
export function observeNumbers(measure, rows) {
  return observe(measure, rows, asNumber);
}

/** @type {Observe} */
function observeOutcomes(measure, rows) {
  return observe(measure, rows, asTruth);
}

/**
 * Only a task with at least k attempts has a chance that k of them pass.
 * @type {Observe}
 */
export function observeRepeats(measure, rows) {
  const { observed, lacking } = observeOutcomes(measure, rows);
  const tasks = [...groupsOf(observed, measure.task).values()];
  return { observed: tasks.filter(({ length }) => length >= (measure.k ?? 1)).flat(), lacking };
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
    lacking: rows.filter((row) => valueOf(row, field) === null),
  };
}

export const amounts = (/** @type {Observation[]} */ observed) => observed.map((each) => each.amount);

/** @type {(observed: Observation[]) => Cluster} */
export function totals(observed) {
  return { total: sum(amounts(observed)), size: sum(observed.map((each) => each.weight)) };
}

/** @type {(observed: Observation[], field?: string) => Map<Value, Observation[]>} */
export const groupsOf = (observed, field) => groupBy(observed, ({ row }) => valueOf(row, field));

/** @type {(observed: Observation[], field?: string) => Cluster[]} */
export function clustersOf(observed, field) {
  return Array.from(groupsOf(observed, field).values(), totals).filter(({ size }) => size !== 0);
}
