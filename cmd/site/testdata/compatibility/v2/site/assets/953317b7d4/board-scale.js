// In the worker: the line on which a selection's scores are drawn, by the rule in docs/reference/leaderboard-markup.md.
import { printNumber } from "./recount.js";
/** @import { Scale } from "./board-types.js" */

const MOST_STEPS = 5;

/** Keeps an error in the last digits from adding a step. */
const SLACK = 1e-9;

const UNITS_IN_PERCENT = ["rate", "change", "points"];

/**
 * @param {number[]} values the scores and their bounds
 * @param {string} unit
 * @returns {Scale}
 */
export function scaleOf(values, unit) {
  let [lo, hi] = [Math.min(...values), Math.max(...values)];
  if (hi - lo <= SLACK * Math.abs(hi)) [lo, hi] = [Math.min(lo, 0), Math.max(hi, 0)];
  if (lo === hi) hi = 1;

  const { step, power, first, last } = stepsAround(lo, hi);
  const places = placesOfStep(power, unit);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => printNumber((first + i) * step, { unit, places }));
  return { from: first * step, to: last * step, ticks };
}

/** @type {(power: number, unit: string) => number} */
function placesOfStep(power, unit) {
  const places = Math.max(0, -power - (UNITS_IN_PERCENT.includes(unit) ? 2 : 0));
  return unit === "usd" && places === 1 ? 2 : places; // $0.50, and not $0.5
}

/**
 * The smallest step of 1, 2 or 5 times a power of ten, of which few enough reach from lo to hi.
 * @type {(lo: number, hi: number) => {step: number, power: number, first: number, last: number}}
 */
function stepsAround(lo, hi) {
  for (let power = Math.floor(Math.log10(hi / MOST_STEPS - lo / MOST_STEPS)); ; power++) {
    for (const factor of [1, 2, 5]) {
      const step = factor * 10 ** power;
      const [first, last] = [Math.floor(lo / step + SLACK), Math.ceil(hi / step - SLACK)];
      if (last - first <= MOST_STEPS) return { step, power, first, last };
    }
  }
}
