// Tests of a difference, and Holm's correction.
import { binomialAtLeast, TINY, tTails } from "./distributions.js";
import { clip, greatest, isConstant, standardError, sum, tInterval, wilson } from "./estimators.js";
/** @import { Estimate, Interval } from "./types.js" */

/** @type {(centre: number, se: number, freedom: number, level: number) => Partial<Estimate>} */
export function tTest(centre, se, freedom, level) {
  return { ci: tInterval(centre, se, freedom, level), se, p: tTails(centre / se, freedom) };
}

/**
 * How many of the differences are below zero (-1), zero (0) or above it (1).
 * @type {(differences: number[], sign: number) => number}
 */
export function countWithSign(differences, sign) {
  return differences.filter((each) => Math.sign(each) === sign).length;
}

/** @type {(differences: number[], level: number) => Estimate} */
export function testOverTasks(differences, level) {
  const n = differences.length;
  if (n === 0) return { value: null, n };

  const average = sum(differences) / n;
  const cancels = Math.abs(average) <= 1e-9 * greatest(differences.map(Math.abs));
  const value = cancels ? 0 : average;
  if (n >= 3 && !isConstant(differences, 1e-9)) {
    return { value, n, method: "paired-t", ...tTest(value, standardError(differences), n - 1, level) };
  }

  const wins = countWithSign(differences, 1);
  const losses = countWithSign(differences, -1);
  const tail = binomialAtLeast(Math.max(wins, losses), wins + losses, 0.5);
  return { value, n, method: "sign-test", p: Math.min(1, 2 * tail) };
}

/** @type {(ka: number, na: number, kb: number, nb: number, level: number) => Interval} */
export function newcombe(ka, na, kb, nb, level) {
  const a = ka / na;
  const b = kb / nb;
  const [aLo, aHi] = wilson(ka, na, level);
  const [bLo, bHi] = wilson(kb, nb, level);
  const lo = a - b - Math.hypot(a - aLo, bHi - b);
  const hi = a - b + Math.hypot(aHi - a, b - bLo);
  return clip([lo, hi], -1, 1);
}

/**
 * Fisher's exact test. Each table's weight comes from its neighbour's, outwards from the likeliest.
 * @param {number[]} counts passes and failures of one side, then of the other
 */
export function fisher(counts) {
  const [a, b, c, d] = counts.map(Math.round);
  const side = a + b;
  const passes = a + c;
  const all = a + b + c + d;
  /** @param {number} x the first side's passes; gives how much likelier one more is */
  const rise = (x) => ((passes - x) * (side - x)) / ((x + 1) * (all - passes - side + x + 1));

  const likeliest = Math.floor(((side + 1) * (passes + 1)) / (all + 2));
  const weights = new Map([[likeliest, 1]]);
  let above = rise(likeliest);
  for (let x = likeliest + 1; above > TINY; x++) {
    weights.set(x, above);
    above *= rise(x);
  }
  const fewest = Math.max(0, side + passes - all);
  let below = 1 / rise(likeliest - 1);
  for (let x = likeliest - 1; x >= fewest && below > TINY; x--) {
    weights.set(x, below);
    below /= rise(x - 1);
  }

  const observed = (weights.get(a) ?? 0) * (1 + 1e-7);
  const everyTable = [...weights.values()];
  const noLikelier = everyTable.filter((weight) => weight <= observed);
  return Math.min(1, sum(noLikelier) / sum(everyTable));
}

/** @type {(centre: number, a: number[], b: number[], level: number) => Partial<Estimate>} */
export function welch(centre, a, b, level) {
  const varianceA = standardError(a) ** 2;
  const varianceB = standardError(b) ** 2;
  const variance = varianceA + varianceB;
  if (a.length < 2 || b.length < 2 || variance === 0) return {};

  const freedom = variance ** 2 / (varianceA ** 2 / (a.length - 1) + varianceB ** 2 / (b.length - 1));
  return { method: "welch", ...tTest(centre, Math.sqrt(variance), freedom, level) };
}

/** @param {number[]} pValues */
export function holm(pValues) {
  const smallestFirst = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let largest = 0;
  for (const [rank, index] of smallestFirst.entries()) {
    largest = Math.max(largest, pValues[index] * (pValues.length - rank));
    adjusted[index] = Math.min(1, largest);
  }
  return adjusted;
}
