// Intervals and tests from how far a value moves when one unit at a time is left out.
import { tCritical, tTails } from "./distributions.js";
import { difference, tInterval, wilsonAt, wilsonEstimate } from "./estimators.js";
import { isShare, kindOf } from "./measures.js";
import { unitsBy } from "./without.js";
/** @import { Taken } from "./measures.js" */
/** @import { Estimate, Interval, Measure } from "./types.js" */
/** @import { Unit } from "./without.js" */

/**
 * The moves of a value without each of some units: the sum of their squares, which is NaN where the value is lost with
 * some unit, and the size of the largest.
 * @typedef {{units: number, squares: number, largest: number}} Spread
 */

/** @param {Measure} measure */
const hasNoOtherRule = ({ formula, weight, macro, upTo }) => Boolean(formula || weight || macro || upTo);

/** @param {Measure} measure */
export function hasIntervalByLeavingOut(measure) {
  return measure.interval ? measure.interval === "leave-one-out" : hasNoOtherRule(measure);
}

/** @param {Measure} measure */
export function isComparedByLeavingOut(measure) {
  return hasNoOtherRule(measure) || (measure.kind === "sum" && measure.interval === "leave-one-out");
}

/** @type {(measure: Measure) => boolean} */
function comesFromSums(measure) {
  return !kindOf(measure).needsEveryValue && Object.values(measure.terms ?? {}).every(comesFromSums);
}

/**
 * Whether a measure has an interval, and an error that can be found by this rule. Then its ranks have ranges.
 * @param {Measure} measure
 */
export function hasLeaveOneOutError(measure) {
  if (measure.interval === "none" || !comesFromSums(measure)) return false;
  return kindOf(measure).hasInterval || hasIntervalByLeavingOut(measure);
}

/**
 * The field whose groups a measure counts, where it counts groups and not rows.
 * @type {(measure: Measure) => string | undefined}
 */
function ownUnitField({ any, task, terms = {} }) {
  const ofTerms = Object.keys(terms).sort().map((name) => ownUnitField(terms[name]));
  return any || task || ofTerms.find(Boolean);
}

/** @type {(value: number, without: Map<Unit, number>) => Spread} */
function spreadOf(value, without) {
  let squares = 0;
  let largest = 0;
  for (const each of without.values()) {
    squares += (each - value) ** 2;
    largest = Math.max(largest, Math.abs(each - value));
  }
  return { units: without.size, squares, largest };
}

/**
 * @param {Spread} spread
 * @param {number} size of the numbers behind the value, beside which a move may be only rounding
 */
function errorOf({ units, squares, largest }, size) {
  if (units < 2 || Number.isNaN(squares)) return undefined;
  if (largest <= 1e-12 * size) return 0;
  return Math.sqrt(((units - 1) / units) * squares);
}

/**
 * Wilson's interval on as many trials as would give this error, were they independent.
 * @type {(value: number, se: number, units: number, trials: number, level: number) => Interval}
 */
function effectiveWilson(value, se, units, trials, level) {
  const effective = se === 0 ? units : Math.min((value * (1 - value)) / (se * se), trials);
  return effective === 0 ? [0, 1] : wilsonAt(value * effective, effective, tCritical(level, units - 1));
}

/** @type {(measure: Measure, taken: Taken) => Spread} */
function spreadOverUnits(measure, { value, without }) {
  const overClusters = measure.cluster && spreadOf(Number(value), without(unitsBy(measure.cluster)));
  if (overClusters && overClusters.units > 1) return overClusters;
  return spreadOf(Number(value), without(unitsBy(ownUnitField(measure))));
}

/** @type {(measure: Measure, taken: Taken) => Partial<Estimate>} */
export function leaveOneOutInterval(measure, taken) {
  const { kind, of, per, weight, macro, level } = measure;
  const { k = 0, n, observed } = taken;
  const value = Number(taken.value);
  const spread = spreadOverUnits(measure, taken);
  const { units } = spread;
  const isPlainRate = kind === "rate" && !of && !weight && !macro;
  if (isPlainRate && units === n) return wilsonEstimate(k, n, level);

  const se = errorOf(spread, Math.abs(value));
  if (se === undefined) return {};
  if (isShare(measure)) {
    if (value < 0 || value > 1) return {};
    const trials = kind === "rate" ? n : observed.length;
    return { ci: effectiveWilson(value, se, units, trials, level), se, method: "leave-one-out-wilson" };
  }
  if (se === 0) return {};
  if (per && value > 0) {
    const factor = Math.exp((tCritical(level, units - 1) * se) / value);
    if (value * factor === Infinity) return { se };
    return { ci: [value / factor, value * factor], se, method: "leave-one-out-log" };
  }
  return { ci: tInterval(value, se, units - 1, level), se, method: "leave-one-out-t" };
}

/**
 * A value and its moves, worked out once for all its tests. Over tasks, `moves` and `ran` have a place for each task
 * of any side; `ran` is 1 where this side has a row that counts.
 * @typedef {{value: number, spread: Spread, byTask?: {moves: Float64Array, ran: Uint8Array}}} Side
 */

/**
 * Makes sides that can be tested against one another: over tasks, or with none over attempts.
 * @type {(measure: Measure, all: Taken[], task: string | undefined) => Side[]}
 */
export function sidesOf(measure, all, task) {
  const withouts = all.map(({ without }) => without(unitsBy(task || ownUnitField(measure))));
  /** @type {Map<Unit, number>} */
  const places = new Map();
  for (const without of task ? withouts : []) {
    for (const unit of without.keys()) {
      if (!places.has(unit)) places.set(unit, places.size);
    }
  }

  return withouts.map((without, i) => {
    const value = Number(all[i].value);
    const spread = spreadOf(value, without);
    if (!task) return { value, spread };

    const byTask = { moves: new Float64Array(places.size), ran: new Uint8Array(places.size) };
    without.forEach((each, unit) => {
      const place = Number(places.get(unit));
      byTask.moves[place] = each - value;
      byTask.ran[place] = 1;
    });
    return { value, spread, byTask };
  });
}

/**
 * An attempt moves only its own side. A task moves both, and what they share cancels.
 * @type {(a: Side, b: Side) => Spread}
 */
function spreadOfDifference(a, b) {
  if (!a.byTask || !b.byTask) {
    return {
      units: a.spread.units + b.spread.units,
      squares: a.spread.squares + b.spread.squares,
      largest: Math.max(a.spread.largest, b.spread.largest),
    };
  }

  const { moves: movesA, ran: ranA } = a.byTask;
  const { moves: movesB, ran: ranB } = b.byTask;
  let units = 0;
  let squares = 0;
  let largest = 0;
  for (let i = 0; i < movesA.length; i++) {
    const move = Math.abs(movesA[i] - movesB[i]);
    units += ranA[i] | ranB[i];
    squares += move * move;
    if (move > largest) largest = move;
  }
  return { units, squares, largest };
}

/**
 * The difference a - b, and its test.
 * @type {(a: Side, b: Side, level: number) => Estimate & {value: number, p: number, units: number}}
 */
export function testSides(a, b, level) {
  const value = difference(a.value, b.value);
  const spread = spreadOfDifference(a, b);
  const { units } = spread;
  const se = errorOf(spread, Math.max(Math.abs(a.value), Math.abs(b.value)));
  if (se) return { value, units, se, p: tTails(value / se, units - 1), ci: tInterval(value, se, units - 1, level) };
  return { value, units, p: se === 0 && value !== 0 ? 2 ** (1 - units) : 1 };
}
