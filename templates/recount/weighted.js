// Weighted rates and means, whose intervals and tests come from leaving out one unit at a time.
import { groupBy } from "./common.js";
import { tCritical } from "./distributions.js";
import { sum, tInterval, wilsonAt } from "./estimators.js";
import { valueOf } from "./rows.js";
import { tTest } from "./significance.js";
/** @import { Cluster } from "./estimators.js" */
/** @import { Observation, Reduce, Taken } from "./measures.js" */
/** @import { Estimate, Measure, Recipe } from "./types.js" */

/**
 * A unit's share of a weighted mean: the sum of weight times amount, and the sum of weight.
 * @type {(observed: Observation[]) => Cluster}
 */
function weightedTotals(observed) {
  return {
    total: sum(observed.map(({ amount, weight }) => amount * weight)),
    size: sum(observed.map(({ weight }) => weight)),
  };
}

/**
 * Gives the weighted mean without any one unit, in a time that does not grow with the rows.
 * @param {Observation[]} observed
 * @returns {(unit: Observation[]) => number | null}
 */
function withoutUnit(observed) {
  const whole = weightedTotals(observed);
  const weighing = (/** @type {Observation[]} */ some) => some.filter(({ weight }) => weight > 0).length;
  const weighingInAll = weighing(observed);
  return (unit) => {
    if (weighing(unit) === weighingInAll) return null;
    const part = weightedTotals(unit);
    return (whole.total - part.total) / (whole.size - part.size);
  };
}

/**
 * The error of a value from the values that it takes without each unit. There is none where one of those is missing.
 * @param {number} value
 * @param {(number | null)[]} without
 * @param {number} size of the numbers behind the value, beside which a move may be only rounding
 */
function leaveOneOutError(value, without, size) {
  const units = without.length;
  if (units < 2 || without.includes(null)) return undefined;
  const moves = without.map((each) => Number(each) - value);
  if (moves.every((move) => Math.abs(move) <= 1e-12 * size)) return 0;
  return Math.sqrt(((units - 1) / units) * sum(moves.map((move) => move * move)));
}

/** @type {(observed: Observation[], field: string | undefined) => Observation[][]} */
function unitsOf(observed, field) {
  const clusters = field ? [...groupBy(observed, ({ row }) => valueOf(row, field)).values()] : [];
  return clusters.length > 1 ? clusters : observed.map((each) => [each]);
}

/** @type {(measure: Measure, observed: Observation[], value: number) => Partial<Estimate>} */
function weightedInterval({ kind, bounded, cluster, level }, observed, value) {
  const units = unitsOf(observed, cluster);
  const se = leaveOneOutError(value, units.map(withoutUnit(observed)), Math.abs(value));
  if (se === undefined) return {};

  const freedom = units.length - 1;
  if (kind !== "rate" && !bounded) {
    return se === 0 ? {} : { ci: tInterval(value, se, freedom, level), se, method: "leave-one-out-t" };
  }
  const effective = se === 0 ? units.length : Math.min((value * (1 - value)) / (se * se), observed.length);
  const ci = wilsonAt(value * effective, effective, tCritical(level, freedom));
  return { ci, se, method: "leave-one-out-wilson" };
}

/** @type {Reduce} */
export function weightedMeanOf(measure, observed) {
  const { total, size } = weightedTotals(observed);
  if (size === 0) return { value: null, n: observed.length };
  const value = total / size;
  return { value, n: observed.length, interval: () => weightedInterval(measure, observed, value) };
}

/**
 * What each unit has of two sides. The units are tasks where there are any, and otherwise single rows.
 * @type {(a: Observation[], b: Observation[], task: string | undefined) => Observation[][][]}
 */
function sharedUnits(a, b, task) {
  if (!task) return [...a.map((each) => [[each], []]), ...b.map((each) => [[], [each]])];
  const [ofA, ofB] = [a, b].map((side) => groupBy(side, ({ row }) => valueOf(row, task)));
  return Array.from(new Set([...ofA.keys(), ...ofB.keys()]), (key) => [ofA.get(key) ?? [], ofB.get(key) ?? []]);
}

/** @type {(recipe: Recipe, a: Taken, b: Taken, gap: number) => Estimate} */
export function testWeighted({ measure, test }, a, b, gap) {
  const units = sharedUnits(a.observed, b.observed, test?.task);
  const [aWithout, bWithout] = [a, b].map(({ observed }) => withoutUnit(observed));
  const gaps = units.map(([ofA, ofB]) => {
    const [x, y] = [aWithout(ofA), bWithout(ofB)];
    return x === null || y === null ? null : x - y;
  });
  const [x, y] = [Number(a.value), Number(b.value)];
  const se = leaveOneOutError(x - y, gaps, Math.max(Math.abs(x), Math.abs(y)));

  const estimate = { value: gap, n: test?.task ? units.length : a.n, method: "leave-one-out" };
  if (se) return { ...estimate, ...tTest(gap, se, units.length - 1, measure.level) };
  return { ...estimate, p: se === 0 && gap !== 0 ? 2 ** (1 - units.length) : 1 };
}
