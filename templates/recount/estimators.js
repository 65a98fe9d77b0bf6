// Sums, estimates and their intervals.
import { betaCDF, binomialAtLeast, bisect, tCritical, zCritical } from "./distributions.js";
/** @import { Estimate, Interval } from "./types.js" */

/**
 * Shewchuk's partial sums: numbers that share no digits, from the smallest up, whose exact sum is that of the values.
 * @param {number[]} values
 */
function partialSums(values) {
  /** @type {number[]} */
  const partials = [];
  let count = 0;
  for (let x of values) {
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const y = partials[i];
      const high = x + y;
      const low = Math.abs(x) < Math.abs(y) ? x - (high - y) : y - (high - x);
      if (low !== 0) partials[kept++] = low;
      x = high;
    }
    partials[kept] = x;
    count = kept + 1;
  }
  return partials.slice(0, count);
}

/**
 * Whether a total is only what is left where terms cancel. `sizes` is the sum of their sizes.
 * @type {(total: number, sizes: number) => boolean}
 */
export const isOnlyRounding = (total, sizes) => Math.abs(total) < 1e-9 && Math.abs(total) <= 1e-15 * sizes;

/**
 * An exact sum, rounded once. What is left where terms cancel, as in 0.1 + 0.2 - 0.3, is 0.
 * @param {number[]} values
 */
export function sum(values) {
  const partials = partialSums(values);
  let left = partials.length;
  let total = 0;
  let low = 0;
  while (left > 0 && low === 0) {
    left--;
    const before = total;
    total += partials[left];
    low = partials[left] - (total - before);
  }

  if (Math.abs(total) < 1e-9) {
    const sizes = values.reduce((all, value) => all + Math.abs(value), 0);
    if (isOnlyRounding(total, sizes)) return 0;
  }

  // What looked like a tie is none if more of the same sign lies below it.
  const looksTied = total + 2 * low - total === 2 * low;
  const moreBelow = left > 0 && Math.sign(low) === Math.sign(partials[left - 1]);
  return looksTied && moreBelow ? total + 2 * low : total;
}

export const least = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.min(a, b));
export const greatest = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.max(a, b));

/**
 * a - b, rounded at the 15th significant digit of the larger.
 * @type {(a: number, b: number) => number}
 */
export function difference(a, b) {
  const larger = Math.max(Math.abs(a), Math.abs(b));
  const exponent = Number(larger.toExponential().split("e")[1]);
  const scale = Number(`1e${14 - exponent}`);
  if (!Number.isFinite(scale)) return a - b;
  return (Math.sign(a - b) * Math.round(Math.abs(a - b) * scale)) / scale;
}

/** @type {(values: number[], tolerance: number) => boolean} */
export function isConstant(values, tolerance) {
  const lo = least(values);
  const hi = greatest(values);
  return hi - lo <= tolerance * Math.max(Math.abs(lo), Math.abs(hi));
}

/** @type {(interval: Interval, floor: number, ceiling: number) => Interval} */
export function clip([lo, hi], floor, ceiling) {
  return [Math.max(floor, lo), Math.min(ceiling, hi)];
}

/** @type {(k: number, n: number, level: number) => Interval} */
export function wilson(k, n, level) {
  return wilsonAt(k, n, zCritical(level));
}

/** @type {(k: number, n: number, z: number) => Interval} */
export function wilsonAt(k, n, z) {
  const centre = k + (z * z) / 2;
  const reach = z * Math.sqrt((k * (n - k)) / n + (z * z) / 4);
  const lo = k === 0 ? 0 : (centre - reach) / (n + z * z);
  const hi = k === n ? 1 : (centre + reach) / (n + z * z);
  return [lo, hi];
}

/** @type {(k: number, n: number, level: number) => Partial<Estimate>} */
export function wilsonEstimate(k, n, level) {
  return { ci: wilson(k, n, level), se: Math.sqrt(((k / n) * (1 - k / n)) / n), method: "wilson" };
}

/** @type {(k: number, n: number, level: number) => Interval} */
export function clopperPearson(k, n, level) {
  const tail = (1 - level) / 2;
  const lo = k === 0 ? 0 : bisect((x) => betaCDF(x, k, n - k + 1) >= tail, 0, 1);
  const hi = k === n ? 1 : bisect((x) => betaCDF(x, k + 1, n - k) >= 1 - tail, 0, 1);
  return [lo, hi];
}

/**
 * The chance that k attempts drawn from n are all among c of them.
 * @type {(c: number, n: number, k: number) => number}
 */
export function allAmong(c, n, k) {
  let chance = 1;
  for (let i = 0; i < k; i++) chance *= Math.max(0, c - i) / (n - i);
  return chance;
}

/**
 * The standard error of a mean; 0 with no variance.
 * @param {number[]} values
 */
export function standardError(values) {
  if (isConstant(values, 1e-12)) return 0;
  const n = values.length;
  const mean = sum(values) / n;
  const squares = sum(values.map((x) => (x - mean) ** 2));
  return Math.sqrt(squares / (n - 1) / n);
}

/** @type {(centre: number, se: number, freedom: number, level: number) => Interval} */
export function tInterval(centre, se, freedom, level) {
  const reach = tCritical(level, freedom) * se;
  return [centre - reach, centre + reach];
}

/** @type {(sorted: Float64Array, q: number) => number} */
export function quantile(sorted, q) {
  const position = q * (sorted.length - 1);
  const index = Math.floor(position);
  const below = sorted[index];
  const above = sorted[index + 1] ?? below;
  const weight = position - index;
  return weight < 0.5 ? below + (above - below) * weight : above - (above - below) * (1 - weight);
}

/** @type {(sorted: Float64Array, q: number, level: number) => Interval | undefined} */
export function quantileInterval(sorted, q, level) {
  const n = sorted.length;
  const tail = ((1 - level) / 2) * (1 + 1e-9);
  const lowRank = bisect((rank) => binomialAtLeast(n - rank + 1, n, 1 - q) > tail, 0, n + 1, Math.floor) - 1;
  const highRank = bisect((rank) => binomialAtLeast(rank, n, q) <= tail, 0, n + 1, Math.floor);
  if (lowRank < 1 || highRank > n) return undefined;

  // The interval takes in the two values that the quantile lies between.
  const rankBelow = Math.floor(q * (n - 1)) + 1;
  const rankAbove = Math.min(rankBelow + 1, n);
  return [sorted[Math.min(lowRank, rankBelow) - 1], sorted[Math.max(highRank, rankAbove) - 1]];
}

/** @typedef {{total: number, size: number}} Cluster */

/**
 * The mean and its cluster-robust (CR1) error.
 * @param {Cluster[]} clusters at least two
 */
export function clusteredMean(clusters) {
  const size = sum(clusters.map((cluster) => cluster.size));
  const mean = sum(clusters.map((cluster) => cluster.total)) / size;
  const residuals = clusters.map((cluster) => cluster.total - cluster.size * mean);
  const allAlike = residuals.every((residual, i) => Math.abs(residual) <= 1e-12 * Math.abs(clusters[i].total));
  if (allAlike) return { mean, se: 0 };

  const correction = clusters.length / (clusters.length - 1);
  const squares = sum(residuals.map((residual) => residual * residual));
  return { mean, se: Math.sqrt(correction * squares) / size };
}

/** @type {(clusters: Cluster[], trials: number, level: number) => Partial<Estimate>} */
export function clusteredWilson(clusters, trials, level) {
  if (clusters.length < 2) return {};
  const { mean, se } = clusteredMean(clusters);
  const effective = se === 0 ? clusters.length : Math.min((mean * (1 - mean)) / (se * se), trials);
  return { ci: wilson(mean * effective, effective, level), se, method: "clustered-wilson" };
}
