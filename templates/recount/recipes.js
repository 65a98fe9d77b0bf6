// Replaying a figure's recipe, alone or against a baseline.
import { clip, difference } from "./estimators.js";
import { kindOf, take } from "./measures.js";
import { splitBy } from "./rows.js";
import { countWithSign, testOverTasks } from "./significance.js";
import { testWeighted } from "./weighted.js";
/** @import { Taken } from "./measures.js" */
/** @import { Rows } from "./rows.js" */
/** @import { Estimate, Measure, Recipe, Row } from "./types.js" */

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
 * The mean of the differences within tasks, and its test.
 * @type {(measure: Measure, rows: Row[], baseline: Row[], task: string) => Estimate}
 */
function pairedDifference(measure, rows, baseline, task) {
  const { differences } = pairUp(measure, rows, baseline, [task]);
  return withinShares(measure, testOverTasks(differences, measure.level));
}

/**
 * Two shares differ by no more than 1.
 * @type {(measure: Measure, estimate: Estimate) => Estimate}
 */
function withinShares(measure, estimate) {
  const isShare = measure.bounded || kindOf(measure).isShare;
  return estimate.ci && isShare ? { ...estimate, ci: clip(estimate.ci, -1, 1) } : estimate;
}

/**
 * The difference between two sides as wholes, and its test if the recipe asks for one.
 * @type {(recipe: Recipe, a: Taken, b: Taken, gap: number) => Estimate}
 */
function unpairedDifference(recipe, a, b, gap) {
  const { measure, test } = recipe;
  if (!test) return { value: gap, n: a.n };
  if (measure.weight) return withinShares(measure, testWeighted(recipe, a, b, gap));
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
  if (test?.task && !measure.weight) return pairedDifference(measure, rows, baseline, test.task);

  const b = take(measure, baseline);
  if (a.value === null || b.value === null) return { value: null, n: a.n };
  const gap = difference(a.value, b.value);
  if (as === "difference") return unpairedDifference(recipe, a, b, gap);
  if (b.value === 0) return { value: null, n: a.n };
  if (as === "ratio") return { value: a.value / b.value, n: a.n };
  return { value: gap / Math.abs(b.value), n: a.n };
}

/** @type {(measure: Measure, taken: Taken) => Estimate} */
function withInterval(measure, { value, k, n, interval }) {
  if (value === null || !interval || measure.interval === "none") return { value, k, n };
  const estimate = { value, k, n, ...interval() };
  if (estimate.ci && measure.bounded) estimate.ci = clip(estimate.ci, 0, 1);
  return estimate;
}

/**
 * The least and the most that a figure can be, by its measure's range.
 * @type {(recipe: Recipe) => [number, number]}
 */
function limitsOf({ measure, as }) {
  const least = measure.range?.[0] ?? -Infinity;
  const most = measure.range?.[1] ?? Infinity;
  return as ? [least - most, most - least] : [least, most];
}

/** @type {(recipe: Recipe, all: Rows) => Estimate} */
export function evaluate(recipe, all) {
  const rows = all.select(recipe.where);
  const taken = take(recipe.measure, rows);
  const estimate = recipe.as
    ? againstBaseline(recipe, rows, all.select(recipe.baseline), taken)
    : withInterval(recipe.measure, taken);

  if (estimate.ci) estimate.ci = clip(estimate.ci, ...limitsOf(recipe));
  if (recipe.whole) estimate.n = all.select(recipe.whole).length;
  if (recipe.withoutN) {
    delete estimate.k;
    delete estimate.n;
  }
  return { ...estimate, rows: rows.length, missing: recipe.pairBy ? 0 : taken.missing };
}
