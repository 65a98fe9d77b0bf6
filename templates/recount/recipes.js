// Replaying a figure's recipe, alone or against a baseline.
import { clip, difference } from "./estimators.js";
import {
  hasIntervalByLeavingOut,
  isComparedByLeavingOut,
  leaveOneOutInterval,
  sidesOf,
  testSides,
} from "./leave-one-out.js";
import { isShare, kindOf, take } from "./measures.js";
import { splitBy } from "./rows.js";
import { countWithSign, testOverTasks } from "./significance.js";
/** @import { Taken } from "./measures.js" */
/** @import { Rows } from "./rows.js" */
/** @import { Estimate, Interval, Measure, Recipe, Row } from "./types.js" */

/**
 * The difference in each group that has a value on both sides, and the number of other groups.
 * @type {(measure: Measure, a: Row[], b: Row[], fields: string[]) => {differences: number[], unpaired: number}}
 */
export function pairUp(measure, a, b, fields) {
  const groupsA = splitBy(a, ...fields);
  const groupsB = splitBy(b, ...fields);
  const valueIn = (/** @type {Row[] | undefined} */ group) => (group ? take(measure, group).value : null);

  const differences = [];
  let unpaired = 0;
  for (const key of new Set([...groupsA.keys(), ...groupsB.keys()])) {
    const group = groupsA.get(key);
    const x = valueIn(group);
    const y = valueIn(groupsB.get(key));
    const named = group && fields.every((field) => group[0][field] !== null);
    if (named && x !== null && y !== null) differences.push(difference(x, y));
    else unpaired++;
  }
  return { differences, unpaired };
}

/**
 * The difference between two sides as wholes, and its test if the recipe asks for one.
 * @type {(recipe: Recipe, a: Taken, b: Taken, gap: number) => Estimate}
 */
function unpairedDifference({ measure, test }, a, b, gap) {
  if (!test) return { value: gap, n: a.n };
  if (isComparedByLeavingOut(measure)) {
    const [sideA, sideB] = sidesOf(measure, [a, b], test.task);
    const { units, ...tested } = testSides(sideA, sideB, measure.level);
    return { ...tested, n: test.task ? units : a.n, method: "leave-one-out" };
  }

  const { testOverAttempts } = kindOf(measure);
  if (!testOverAttempts) throw new Error(`there is no test of a ${measure.kind} over attempts`);
  return { value: gap, n: a.n, ...testOverAttempts(measure, a, b, gap) };
}

/** @type {(recipe: Recipe, rows: Row[], baseline: Row[], a: Taken) => Estimate} */
function againstBaseline(recipe, rows, baseline, a) {
  const { measure, as, test, pairBy = [] } = recipe;
  if (as === "lower" || as === "higher") {
    const { differences } = pairUp(measure, rows, baseline, pairBy);
    const k = countWithSign(differences, as === "lower" ? -1 : 1);
    return { value: k, k, n: differences.length };
  }
  if (test?.task && !isComparedByLeavingOut(measure)) {
    const { differences } = pairUp(measure, rows, baseline, [test.task]);
    return testOverTasks(differences, measure.level);
  }

  const b = take(measure, baseline);
  if (a.value === null || b.value === null) return { value: null, n: a.n };
  const gap = difference(a.value, b.value);
  if (as === "difference") return unpairedDifference(recipe, a, b, gap);
  if (b.value === 0) return { value: null, n: a.n };
  if (as === "ratio") return { value: a.value / b.value, n: a.n };
  return { value: gap / Math.abs(b.value), n: a.n };
}

/** @type {(measure: Measure) => Interval} */
const rangeOf = ({ range }) => [range?.[0] ?? -Infinity, range?.[1] ?? Infinity];

/**
 * Cuts the interval of a difference to what it can be: two shares differ by no more than 1. Welch's is cut by a range
 * alone.
 * @type {(ci: Interval, measure: Measure, method?: string) => Interval}
 */
export function clipDifference(ci, measure, method) {
  const [least, most] = rangeOf(measure);
  const widest = Math.min(most - least, isShare(measure) && method !== "welch" ? 1 : Infinity);
  return clip(ci, -widest, widest);
}

/** @type {(measure: Measure, taken: Taken) => Estimate} */
export function withInterval(measure, taken) {
  const { value, k, n } = taken;
  if (value === null || measure.interval === "none") return { value, k, n };
  const interval = hasIntervalByLeavingOut(measure) ? leaveOneOutInterval(measure, taken) : taken.interval?.();
  const estimate = { value, k, n, ...interval };
  if (estimate.ci && measure.bounded) estimate.ci = clip(estimate.ci, 0, 1);
  if (estimate.ci) estimate.ci = clip(estimate.ci, ...rangeOf(measure));
  return estimate;
}

/**
 * Takes a recipe's measure on just these rows.
 * @type {(measure: Measure, rows: Row[]) => Estimate}
 */
export const measureRows = (measure, rows) => withInterval(measure, take(measure, rows));

/** @type {(recipe: Recipe, all: Rows) => Estimate} */
export function evaluate(recipe, all) {
  const rows = all.select(recipe.where);
  const taken = take(recipe.measure, rows);
  const estimate = recipe.as
    ? againstBaseline(recipe, rows, all.select(recipe.baseline), taken)
    : withInterval(recipe.measure, taken);

  if (estimate.ci && recipe.as) estimate.ci = clipDifference(estimate.ci, recipe.measure, estimate.method);
  if (recipe.whole) estimate.n = all.select(recipe.whole).length;
  if (recipe.withoutN) {
    delete estimate.k;
    delete estimate.n;
  }
  return { ...estimate, rows: rows.length, missing: recipe.pairBy ? 0 : taken.lacking.length };
}
