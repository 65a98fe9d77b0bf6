// The interval that a margin is judged by, and whether it lies inside. See "Few flips" in docs/reference/statistics.md.
import { clopperPearson, isConstant, sum } from "./estimators.js";
import { isShare } from "./measures.js";
/** @import { Comparison, Interval, Measure } from "./types.js" */

const ROUNDING = 1e-9;
const MOST_FEW_FLIPS = 9;

/** @type {(claim: string | undefined) => boolean} */
export const hasMargin = (claim) => claim === "equivalent" || claim === "not-worse";

/** @type {(measure: Measure) => number | undefined} */
function spanOf(measure) {
  const [least, most] = measure.range ?? [];
  if (typeof least === "number" && typeof most === "number") return most - least;
  return isShare(measure) ? 1 : undefined;
}

/** @type {(moves: number[]) => boolean} */
function tellsTooLittle(moves) {
  const sizes = moves.map(Math.abs).filter((size) => size > 0);
  if (moves.length < 2 || sizes.some((size) => size > 1 + ROUNDING)) return false;
  const areFewFlips = sizes.length <= MOST_FEW_FLIPS && sizes.every((size) => size >= 1 - ROUNDING);
  return areFewFlips || isConstant(moves, ROUNDING);
}

/**
 * The upper end, for differences as parts of the span.
 * @type {(moves: number[], level: number) => number}
 */
function upperEnd(moves, level) {
  const totalAbove = (/** @type {number} */ sign) => sum(moves.map((move) => Math.min(1, Math.max(0, sign * move))));
  const gains = totalAbove(1);
  if (gains >= moves.length) return 1;
  const [, share] = clopperPearson(gains, moves.length, level);
  return share - ((1 - share) * totalAbove(-1)) / (moves.length - gains);
}

/**
 * @param {Measure} measure at the level of the interval
 * @param {number[]} differences one for each task
 * @param {Interval | undefined} own the test's interval
 * @returns {Interval | undefined}
 */
export function widenedInterval(measure, differences, own) {
  const span = spanOf(measure);
  if (span === undefined) return undefined;
  const moves = differences.map((each) => each / span);
  if (!tellsTooLittle(moves)) return undefined;

  const mirrored = moves.map((move) => -move);
  const lo = -span * upperEnd(mirrored, measure.level);
  const hi = span * upperEnd(moves, measure.level);
  return own ? [Math.min(lo, own[0]), Math.max(hi, own[1])] : [lo, hi];
}

/** @type {(comparison: Comparison) => boolean} */
export function isInsideMargin({ claim, polarity, margin = 0, ci90, widened90 }) {
  const interval = widened90 ?? ci90;
  if (!interval) return false;
  const isHighEnough = -margin < interval[0];
  const isLowEnough = interval[1] < margin;
  if (claim === "equivalent") return isHighEnough && isLowEnough;
  return (polarity === "higher" && isHighEnough) || (polarity === "lower" && isLowEnough);
}
