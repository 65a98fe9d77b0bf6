// Ranks the entrants of a leaderboard, and tests any two of them.
import { onceEach } from "./common.js";
import { difference } from "./estimators.js";
import { sidesOf, testSides } from "./leave-one-out.js";
import { take } from "./measures.js";
import { clipDifference, withInterval } from "./recipes.js";
import { selectRows, splitBy } from "./rows.js";
import { holm } from "./significance.js";
import { unitsBy } from "./without.js";
/** @import { Taken } from "./measures.js" */
/** @import { Estimate, Interval, Measure, Ranking, Row, Standing, Value } from "./types.js" */
/** @import { Unit } from "./without.js" */

/**
 * @typedef {Standing & {score: Estimate, rows: Row[], corrected: Map<Value, number>}} Scored
 *   Where it has a range, `corrected` holds its p-value against each other ranked entrant, after Holm's correction.
 * @typedef {{recipe: Ranking, tasks: number, standings: Scored[]}} Ranked
 */

/**
 * 1 where a is the better value, -1 where b is, and 0 where they tie.
 * @type {(a: number, b: number, polarity: string) => number}
 */
export function lead(a, b, polarity) {
  return Math.sign(polarity === "lower" ? difference(b, a) : difference(a, b));
}

/**
 * A score's interval, its count of tasks and its tests all leave out each task, so that is worked out once.
 * @type {(measure: Measure, rows: Row[]) => Taken}
 */
function takeScore(measure, rows) {
  const taken = take(measure, rows);
  return { ...taken, without: onceEach(taken.without) };
}

/**
 * The tasks that at least half of the entrants attempted.
 * @param {Map<Unit, unknown>[]} attempted by each entrant, as keys
 */
function commonTasks(attempted) {
  /** @type {Map<Unit, number>} */
  const entrants = new Map();
  for (const tasks of attempted) {
    for (const task of tasks.keys()) entrants.set(task, (entrants.get(task) ?? 0) + 1);
  }
  return [...entrants].filter(([, count]) => 2 * count >= attempted.length).map(([task]) => task);
}

/** @type {(recipe: Ranking, p: number | undefined) => boolean} */
const isClear = ({ measure }, p) => p !== undefined && p < 1 - measure.level;

/**
 * Tests each of the ranked against every other, and gives it the ranks that those tests leave open.
 * @type {(recipe: Ranking, ranked: Scored[], taken: Taken[]) => void}
 */
function addRanges(recipe, ranked, taken) {
  const sides = sidesOf(recipe.measure, taken, recipe.task);
  const pValues = sides.map(() => new Float64Array(sides.length));
  for (const [i, side] of sides.entries()) {
    for (let j = 0; j < i; j++) pValues[i][j] = pValues[j][i] = testSides(side, sides[j], recipe.measure.level).p;
  }

  for (const [i, entrant] of ranked.entries()) {
    const others = ranked.toSpliced(i, 1);
    const corrected = holm([...pValues[i]].toSpliced(i, 1));
    const clear = others.filter((_, j) => isClear(recipe, corrected[j]));
    entrant.corrected = new Map(others.map(({ value }, j) => [value, corrected[j]]));
    entrant.rankBest = 1 + clear.filter(({ rank }) => Number(rank) < Number(entrant.rank)).length;
    entrant.rankWorst = ranked.length - clear.filter(({ rank }) => Number(rank) > Number(entrant.rank)).length;
  }
}

/**
 * Sorts the best score first, and no score last.
 * @type {(a: number | null, b: number | null, polarity: string) => number}
 */
export function byScore(a, b, polarity) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return lead(b, a, polarity);
}

/**
 * Ranks the entrants among the rows that a leaderboard's recipe selects. They come in the order of its table.
 * @type {(recipe: Ranking, rows: Row[]) => Ranked}
 */
export function rankEntrants(recipe, rows) {
  const { by, task, measure, polarity, coverage = 0 } = recipe;
  const groups = [...splitBy(selectRows(rows, recipe.where), by)];
  const taken = groups.map(([, itsRows]) => takeScore(measure, itsRows));
  const attempted = taken.map(({ without }) => (task ? without(unitsBy(task)) : new Map()));
  const common = commonTasks(attempted);

  /** @type {Scored[]} */
  const standings = groups.map(([value, itsRows], i) => {
    const score = withInterval(measure, taken[i]);
    const tasks = common.filter((each) => attempted[i].has(each)).length;
    const isRanked = score.value !== null && tasks >= coverage * common.length - 1e-9;
    return { value, status: isRanked ? "ranked" : "unranked", tasks, score, rows: itsRows, corrected: new Map() };
  });

  const order = (/** @type {Scored} */ a, /** @type {Scored} */ b) => byScore(a.score.value, b.score.value, polarity);
  const ranked = standings.filter(({ status }) => status === "ranked");
  const unranked = standings.filter(({ status }) => status !== "ranked");
  for (const entrant of ranked) entrant.rank = 1 + ranked.filter((other) => order(other, entrant) < 0).length;
  if (recipe.ranges) addRanges(recipe, ranked, taken.filter((_, i) => standings[i].status === "ranked"));
  return { recipe, tasks: common.length, standings: [...ranked.sort(order), ...unranked.sort(order)] };
}

/**
 * @typedef {"a" | "b" | null} Better
 * @typedef {{task: Value, a: number | null, b: number | null, better: Better, rowsA: Row[], rowsB: Row[]}} PairedTask
 *
 * @typedef {object} Pair
 * @property {number} difference a - b
 * @property {Better} better by the polarity, however slightly
 * @property {boolean} tested false on a board that has no ranges
 * @property {number} [units] the tasks, or else the attempts, of both
 * @property {number} [se]
 * @property {Interval} [ci]
 * @property {number} [p]
 * @property {number} [pForA] after Holm's correction over all of a's tests, where both are ranked
 * @property {number} [pForB]
 * @property {boolean} clearForA whether the difference narrows a's range
 * @property {boolean} clearForB
 * @property {PairedTask[]} tasks those that either attempted
 */

/** @type {(a: number | null, b: number | null, polarity: string) => Better} */
function betterOfTwo(a, b, polarity) {
  const ahead = a === null || b === null ? 0 : lead(a, b, polarity);
  if (ahead === 0) return null;
  return ahead > 0 ? "a" : "b";
}

/** @type {(recipe: Ranking, a: Row[], b: Row[]) => PairedTask[]} */
function pairedTasks({ task: field, measure, polarity }, a, b) {
  if (!field) return [];
  const [tasksA, tasksB] = [a, b].map((rows) => splitBy(rows, field));
  return [...new Set([...tasksA.keys(), ...tasksB.keys()])].flatMap((task) => {
    const rowsA = tasksA.get(task) ?? [];
    const rowsB = tasksB.get(task) ?? [];
    const taken = [take(measure, rowsA), take(measure, rowsB)];
    if (taken.every(({ observed }) => observed.length === 0)) return [];
    const [x, y] = taken.map(({ value, observed }) => (observed.length === 0 ? null : value));
    return { task, a: x, b: y, better: betterOfTwo(x, y, polarity), rowsA, rowsB };
  });
}

/**
 * Sets two entrants against each other, by the test that made their ranges. Gives null where either has no score.
 * @type {(ranked: Ranked, valueA: Value, valueB: Value) => Pair | null}
 */
export function comparePair({ recipe, standings }, valueA, valueB) {
  const [a, b] = [valueA, valueB].map((value) => standings.find((each) => each.value === value));
  if (!a || !b || a.score.value === null || b.score.value === null) return null;

  const { measure, task, polarity, ranges = false } = recipe;
  const pForA = a.corrected.get(b.value);
  const pForB = b.corrected.get(a.value);
  const pair = {
    difference: difference(a.score.value, b.score.value),
    better: betterOfTwo(a.score.value, b.score.value, polarity),
    tested: ranges,
    clearForA: isClear(recipe, pForA),
    clearForB: isClear(recipe, pForB),
    tasks: pairedTasks(recipe, a.rows, b.rows),
  };
  if (!ranges) return pair;

  const [sideA, sideB] = sidesOf(measure, [take(measure, a.rows), take(measure, b.rows)], task);
  const { units, se, ci, p } = testSides(sideA, sideB, measure.level);
  return { ...pair, units, se, ci: ci && clipDifference(ci, measure), p, pForA, pForB };
}
