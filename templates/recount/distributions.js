// The beta, t, normal and binomial distributions.
import { remembered } from "./common.js";

/** Smaller than any number that matters here, and yet safe to divide by. */
export const TINY = 1e-300;

/**
 * The first number in (lo, hi] at which a condition that stays true has become so.
 * @param {(x: number) => boolean} reached
 * @param {number} lo
 * @param {number} hi
 * @param {(x: number) => number} [snap] Math.floor, to search whole numbers
 */
export function bisect(reached, lo, hi, snap = (x) => x) {
  let middle = snap((lo + hi) / 2);
  while (lo < middle && middle < hi) {
    if (reached(middle)) hi = middle;
    else lo = middle;
    middle = snap((lo + hi) / 2);
  }
  return hi;
}

/**
 * ln Γ(x) minus Stirling's approximation of it.
 * @param {number} x
 * @returns {number}
 */
function stirlingError(x) {
  if (x < 20) return stirlingError(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1;
  const w = 1 / (x * x);
  return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / x;
}

/**
 * count ln(count / mean) + mean - count, without losing digits where the two are close.
 * @type {(count: number, mean: number) => number}
 */
function deviance(count, mean) {
  const logRatio = mean < count / 2 ? Math.log(count / mean) : -Math.log1p((mean - count) / count);
  return count * logRatio + (mean - count);
}

/**
 * The continued fraction of the incomplete beta function, by Lentz's method.
 * @type {(x: number, a: number, b: number) => number}
 */
function betaFraction(x, a, b) {
  let c = 1;
  let d = 0;
  let fraction = 1;
  for (let i = 1; i < 1e6; i++) {
    const odd = i % 2 === 1;
    const m = Math.floor(i / 2);
    const numerator = odd ? -(a + m) * (a + b + m) : m * (b - m);
    const term = (x * numerator) / ((a + i - 1) * (a + i));
    d = 1 / (1 + term * d || TINY);
    c = 1 + term / c || TINY;
    fraction *= c * d;
    if (odd && Math.abs(c * d - 1) < 1e-15) break;
  }
  return fraction;
}

/**
 * The regularised incomplete beta function.
 * @param {number} x
 * @param {number} a
 * @param {number} b
 * @param {number} y 1 - x, where the caller has it more exactly
 * @returns {number}
 */
export function betaCDF(x, a, b, y = 1 - x) {
  if (x <= 0) return 0;
  if (y <= 0) return 1;
  if (x * (b + 1) > y * (a + 1)) return 1 - betaCDF(y, b, a, x);

  // x^a y^b / B(a, b), in a form that loses no digits for a million rows.
  const n = a + b;
  const exponent = stirlingError(n) - stirlingError(a) - stirlingError(b) - deviance(a, n * x) - deviance(b, n * y);
  const front = Math.sqrt((a * b) / (2 * Math.PI * n)) * Math.exp(exponent);
  return front / (a * betaFraction(x, a, b));
}

/**
 * P(|T| > t) for Student's T.
 * @type {(t: number, freedom: number) => number}
 */
export function tTails(t, freedom) {
  const x = freedom / (freedom + t * t);
  const complement = 1 / (1 + freedom / (t * t));
  return betaCDF(x, freedom / 2, 0.5, complement);
}

/** @type {(level: number, freedom: number) => number} */
export const tCritical = remembered((level, freedom) => bisect((t) => tTails(t, freedom) <= 1 - level, 0, 1e12));

/**
 * P(|Z| < z) for a standard normal Z, by its power series.
 * @param {number} z
 */
function normalWithin(z) {
  let total = 0;
  let term = z;
  for (let i = 3; total + term !== total; i += 2) {
    total += term;
    term *= (z * z) / i;
  }
  return total * Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
}

/** @type {(level: number) => number} */
export const zCritical = remembered((level) => bisect((z) => normalWithin(z) >= level, 0, 10));

/**
 * P(B ≥ k) for B Binomial(n, q).
 * @type {(k: number, n: number, q: number) => number}
 */
export function binomialAtLeast(k, n, q) {
  if (k <= 0) return 1;
  if (k > n) return 0;
  return betaCDF(q, k, n - k + 1);
}
