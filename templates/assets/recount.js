// Recounts a published study: its rows and evidence.json go in, and every number that differs comes out.
//
// This is a second implementation, written from docs/statistics.md and docs/evidence.md. It shares no code with the
// program that built the site. It starts from the derived rows, so it checks arithmetic and says nothing of grading.
//
// It is one file so that a reader can save it, read it and run it:
//   as a module    import { recount } from "./recount.mjs"
//   as a worker    postMessage({ base, page }) is answered with the result
//   under Node     node recount.mjs SITE-OR-STUDY-FOLDER
//
// Sections: types, distributions, estimators, tests, rows, measures, recipes, printed numbers, the document,
// the recount, entry points.

// ---- Types ----

/**
 * @typedef {string | number | boolean | null} Value
 * @typedef {Record<string, Value>} Row
 * @typedef {Record<string, Value[]>} Filter
 * @typedef {[number, number]} Interval
 * @typedef {(path: string) => Promise<Uint8Array | ArrayBuffer>} Load gives a file of the study's folder
 *
 * @typedef {{kind: string, field?: string, of?: string, any?: string, per?: string, by?: string, top?: number,
 *   task?: string, k?: number, q?: number, cluster?: string, level: number, interval?: string, missing?: string,
 *   bounded?: boolean}} Measure
 * @typedef {{data: string, where?: Filter, measure: Measure, baseline?: Filter, as?: string, test?: {task?: string},
 *   pairBy?: string[], whole?: Filter, withoutN?: boolean}} Recipe
 * @typedef {{value: number | null, k?: number, n?: number, ci?: Interval, se?: number, p?: number, method?: string,
 *   rows?: number, missing?: number}} Estimate
 * @typedef {{kind: string, id: string, series?: string, label?: string, row?: number, column?: string}} Place
 * @typedef {Estimate & {id: string, name: string, place: Place, provenance: string, recipe?: Recipe, unit: string,
 *   decimals?: number, show?: string, display: string, headings?: Record<string, string>}} Figure
 * @typedef {{path: string, bytes: number, sha256: string}} Download
 * @typedef {{name: string, count: number, columns: string[], rows?: {jsonl: Download}}} DataSet
 * @typedef {{table: string, data: string, where?: Filter, fields: Record<string, string>}} Listing
 * @typedef {{id: string, title: string, figure: string, tasks?: number, unpaired?: number, pairedBy?: string[],
 *   lower?: number, higher?: number, tied?: number, claim?: string, adjustedP?: number, margin?: number,
 *   ci90?: Interval}} Comparison
 * @typedef {{schema: string, data: DataSet[], figures: Figure[], listings?: Listing[], comparisons: Comparison[],
 *   labels?: Record<string, {value: Value, label: string}[]>}} Evidence
 *
 * @typedef {{id: string, columns: {key: string, unit: string}[], rows: Row[]}} Table
 * @typedef {{label: string, value: number, lo?: number, hi?: number, n?: number}} Point
 * @typedef {{stats: {id: string, value: number | null, unit: string, display: string, n?: number, ci?: Interval}[],
 *   charts: {id: string, unit: string, series: {name: string, points: Point[]}[]}[], tables: Table[]}} Study
 *
 * @typedef {{figure: string, part: string, text: string}} PageNumber
 * @typedef {{figure: string, name: string, where: string, expected: string, found: string}} Difference
 *   `expected` is what the recount gives, and `found` what is published at `where`.
 * @typedef {{matched: number, different: Difference[], notCheckable: {figure: string, name: string, reason: string}[],
 *   files: {path: string, problem: string}[]}} Result
 * @typedef {(where: string, expected: unknown, found: unknown) => void} Report
 */

// ---- Distributions ----

/** Smaller than any number that matters here, and yet safe to divide by. */
const TINY = 1e-300;

/**
 * The first number in (lo, hi] at which a condition that stays true has become so.
 * @param {(x: number) => boolean} reached
 * @param {number} lo
 * @param {number} hi
 * @param {(x: number) => number} [snap] Math.floor, to search whole numbers
 */
function bisect(reached, lo, hi, snap = (x) => x) {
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
function betaCDF(x, a, b, y = 1 - x) {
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
function tTails(t, freedom) {
  const x = freedom / (freedom + t * t);
  const complement = 1 / (1 + freedom / (t * t));
  return betaCDF(x, freedom / 2, 0.5, complement);
}

/** @type {(level: number, freedom: number) => number} */
function tCritical(level, freedom) {
  return bisect((t) => tTails(t, freedom) <= 1 - level, 0, 1e12);
}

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

/** @param {number} level */
function zCritical(level) {
  return bisect((z) => normalWithin(z) >= level, 0, 10);
}

/**
 * P(B ≥ k) for B Binomial(n, q).
 * @type {(k: number, n: number, q: number) => number}
 */
function binomialAtLeast(k, n, q) {
  if (k <= 0) return 1;
  if (k > n) return 0;
  return betaCDF(q, k, n - k + 1);
}

// ---- Estimators ----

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
 * An exact sum, rounded once. What is left where terms cancel, as in 0.1 + 0.2 - 0.3, is 0.
 * @param {number[]} values
 */
function sum(values) {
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
    if (Math.abs(total) <= 1e-15 * sizes) return 0;
  }

  // What looked like a tie is none if more of the same sign lies below it.
  const looksTied = total + 2 * low - total === 2 * low;
  const moreBelow = left > 0 && Math.sign(low) === Math.sign(partials[left - 1]);
  return looksTied && moreBelow ? total + 2 * low : total;
}

const least = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.min(a, b));
const greatest = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.max(a, b));

/**
 * a - b, rounded at the 15th significant digit of the larger.
 * @type {(a: number, b: number) => number}
 */
function difference(a, b) {
  const larger = Math.max(Math.abs(a), Math.abs(b));
  const exponent = Number(larger.toExponential().split("e")[1]);
  const scale = Number(`1e${14 - exponent}`);
  if (!Number.isFinite(scale)) return a - b;
  return (Math.sign(a - b) * Math.round(Math.abs(a - b) * scale)) / scale;
}

/** @type {(values: number[], tolerance: number) => boolean} */
function isConstant(values, tolerance) {
  const lo = least(values);
  const hi = greatest(values);
  return hi - lo <= tolerance * Math.max(Math.abs(lo), Math.abs(hi));
}

/** @type {(interval: Interval, floor: number, ceiling: number) => Interval} */
function clip([lo, hi], floor, ceiling) {
  return [Math.max(floor, lo), Math.min(ceiling, hi)];
}

/** @type {(k: number, n: number, level: number) => Interval} */
function wilson(k, n, level) {
  const z = zCritical(level);
  const centre = k + (z * z) / 2;
  const reach = z * Math.sqrt((k * (n - k)) / n + (z * z) / 4);
  const lo = k === 0 ? 0 : (centre - reach) / (n + z * z);
  const hi = k === n ? 1 : (centre + reach) / (n + z * z);
  return [lo, hi];
}

/** @type {(k: number, n: number, level: number) => Interval} */
function clopperPearson(k, n, level) {
  const tail = (1 - level) / 2;
  const lo = k === 0 ? 0 : bisect((x) => betaCDF(x, k, n - k + 1) >= tail, 0, 1);
  const hi = k === n ? 1 : bisect((x) => betaCDF(x, k + 1, n - k) >= 1 - tail, 0, 1);
  return [lo, hi];
}

/**
 * The chance that k attempts drawn from n are all among c of them.
 * @type {(c: number, n: number, k: number) => number}
 */
function allAmong(c, n, k) {
  let chance = 1;
  for (let i = 0; i < k; i++) chance *= Math.max(0, c - i) / (n - i);
  return chance;
}

/**
 * The standard error of a mean; 0 with no variance.
 * @param {number[]} values
 */
function standardError(values) {
  if (isConstant(values, 1e-12)) return 0;
  const n = values.length;
  const mean = sum(values) / n;
  const squares = sum(values.map((x) => (x - mean) ** 2));
  return Math.sqrt(squares / (n - 1) / n);
}

/** @type {(centre: number, se: number, freedom: number, level: number) => Interval} */
function tInterval(centre, se, freedom, level) {
  const reach = tCritical(level, freedom) * se;
  return [centre - reach, centre + reach];
}

/** @type {(sorted: Float64Array, q: number) => number} */
function quantile(sorted, q) {
  const position = q * (sorted.length - 1);
  const index = Math.floor(position);
  const below = sorted[index];
  const above = sorted[index + 1] ?? below;
  const weight = position - index;
  return weight < 0.5 ? below + (above - below) * weight : above - (above - below) * (1 - weight);
}

/** @type {(sorted: Float64Array, q: number, level: number) => Interval | undefined} */
function quantileInterval(sorted, q, level) {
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
function clusteredMean(clusters) {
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
function clusteredWilson(clusters, trials, level) {
  if (clusters.length < 2) return {};
  const { mean, se } = clusteredMean(clusters);
  const effective = se === 0 ? clusters.length : Math.min((mean * (1 - mean)) / (se * se), trials);
  return { ci: wilson(mean * effective, effective, level), se, method: "clustered-wilson" };
}

// ---- Tests ----

/** @type {(centre: number, se: number, freedom: number, level: number) => Partial<Estimate>} */
function tTest(centre, se, freedom, level) {
  return { ci: tInterval(centre, se, freedom, level), se, p: tTails(centre / se, freedom) };
}

/**
 * How many of the differences are below zero (-1), zero (0) or above it (1).
 * @type {(differences: number[], sign: number) => number}
 */
function countWithSign(differences, sign) {
  return differences.filter((each) => Math.sign(each) === sign).length;
}

/** @type {(differences: number[], level: number) => Estimate} */
function testOverTasks(differences, level) {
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
function newcombe(ka, na, kb, nb, level) {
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
function fisher(counts) {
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
function welch(centre, a, b, level) {
  const varianceA = standardError(a) ** 2;
  const varianceB = standardError(b) ** 2;
  const variance = varianceA + varianceB;
  if (a.length < 2 || b.length < 2 || variance === 0) return {};

  const freedom = variance ** 2 / (varianceA ** 2 / (a.length - 1) + varianceB ** 2 / (b.length - 1));
  return { method: "welch", ...tTest(centre, Math.sqrt(variance), freedom, level) };
}

/** @param {number[]} pValues */
function holm(pValues) {
  const smallestFirst = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let largest = 0;
  for (const [rank, index] of smallestFirst.entries()) {
    largest = Math.max(largest, pValues[index] * (pValues.length - rank));
    adjusted[index] = Math.min(1, largest);
  }
  return adjusted;
}

// ---- Rows ----

/**
 * A key's value, never one that objects inherit.
 * @type {<T>(object: Record<string, T>, key: string) => T | undefined}
 */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** @type {(row: Row, field?: string) => Value} */
function valueOf(row, field = "") {
  const value = own(row, field);
  if (value === undefined) throw new Error(`the rows have no field "${field}"`);
  return value;
}

/**
 * Groups rows by a field's value, or by the JSON list of the values of several.
 * @type {(rows: Row[], ...fields: string[]) => Map<Value, Row[]>}
 */
function splitBy(rows, ...fields) {
  if (fields.length === 1) return groupBy(rows, (row) => valueOf(row, fields[0]));
  return groupBy(rows, (row) => JSON.stringify(fields.map((field) => valueOf(row, field))));
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;

/** @param {Value} value */
function asNumber(value) {
  if (value === null) return null;
  if (typeof value !== "string") return Number(value);

  const text = value.trim().toLowerCase();
  if (DECIMAL.test(text)) return Number(text);
  if (text === "true" || text === "yes") return 1;
  if (text === "false" || text === "no") return 0;
  throw new Error(`"${value}" is not a number`);
}

/** @param {Value} value */
function asTruth(value) {
  const number = asNumber(value);
  if (number !== null && number !== 0 && number !== 1) throw new Error(`${value} is neither true nor false`);
  return number;
}

/**
 * The rows in which each field of the filter has one of its values, in the order read.
 * @param {Row[]} rows
 * @param {Filter} [filter]
 */
export function selectRows(rows, filter) {
  const tests = Object.entries(filter ?? {}).map(([field, values]) => ({ field, values: new Set(values) }));
  return rows.filter((row) => tests.every(({ field, values }) => values.has(valueOf(row, field))));
}

/** A data set that is grouped once for all the filters that name the same fields. */
class Rows {
  /** @type {Map<string, Map<Value, Row[]>>} */
  groupings = new Map();

  /** @param {Row[]} all */
  constructor(all) {
    this.all = all;
  }

  /**
   * The rows come in no fixed order, which no measure needs.
   * @param {Filter} [filter]
   */
  select(filter) {
    const conditions = Object.entries(filter ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    if (conditions.length === 0) return this.all;

    const fields = conditions.map(([field]) => field);
    const allowed = conditions.map(([, values]) => values);
    const groups = this.groupedBy(fields);
    if (allowed.every((values) => values.length === 1)) {
      const wanted = allowed.map(([value]) => value);
      const key = wanted.length === 1 ? wanted[0] : JSON.stringify(wanted);
      return groups.get(key) ?? [];
    }

    const sets = allowed.map((values) => new Set(values));
    const matches = (/** @type {Row} */ row) => fields.every((field, i) => sets[i].has(row[field]));
    return [...groups.values()].filter((group) => matches(group[0])).flat();
  }

  /** @param {string[]} fields */
  groupedBy(fields) {
    const name = JSON.stringify(fields);
    const groups = this.groupings.get(name) ?? splitBy(this.all, ...fields);
    this.groupings.set(name, groups);
    return groups;
  }
}

/**
 * @param {Load} load
 * @param {string} path from evidence.json, which may not name anything outside the study's folder
 */
async function loadInside(load, path) {
  const leadsOutside = /[\\:]/.test(path) || path.split("/").some((part) => part === "" || part === "..");
  if (leadsOutside) throw new Error("the path leads outside the study");
  return new Uint8Array(await load(path));
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes text, gzipped or not
 * @param {(line: string) => void} visit
 */
async function forEachLine(bytes, visit) {
  const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const served = new Blob([bytes]).stream();
  const plain = gzipped ? served.pipeThrough(new DecompressionStream("gzip")) : served;
  const reader = plain.pipeThrough(new TextDecoderStream()).getReader();

  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) visit(line);
  }
  if (unfinished) visit(unfinished);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes JSON Lines, gzipped or not
 * @param {string[]} columns which every row must have
 */
async function parseRows(bytes, columns) {
  /** @type {Row[]} */
  const rows = [];
  await forEachLine(bytes, (line) => {
    try {
      const row = JSON.parse(line);
      for (const column of columns) valueOf(row, column);
      rows.push(row);
    } catch (error) {
      throw new Error(`line ${rows.length + 1}: ${messageOf(error)}`, { cause: error });
    }
  });
  return rows;
}

/**
 * The published rows of one of evidence.json's `data`, each with `_file` and `_line`. Rejects if they are withheld.
 * @param {Load} load
 * @param {DataSet} dataSet
 */
export async function loadRows(load, dataSet) {
  if (!dataSet.rows) throw new Error(`the rows of ${dataSet.name} are withheld`);
  const bytes = await loadInside(load, dataSet.rows.jsonl.path);
  return parseRows(bytes, dataSet.columns);
}

// ---- Measures ----

/**
 * A measure is taken in two steps: it observes the rows that count, and then reduces those to a value.
 *
 * @typedef {{row: Row, amount: number, weight: number}} Observation
 *   The amount comes from the measure's `field`, and the weight from its `of` or `per`. Each is 1 without that.
 * @typedef {{value: number | null, k?: number, n: number, interval?: () => Partial<Estimate>}} Reduced
 *   The interval is a function because most reductions, those of tasks and pairs, need none.
 * @typedef {{observed: Observation[], missing: number}} Observed
 * @typedef {Observed & Reduced} Taken
 *
 * @typedef {(measure: Measure, rows: Row[]) => Observed} Observe
 * @typedef {(measure: Measure, observed: Observation[]) => Reduced} Reduce
 * @typedef {(measure: Measure, a: Taken, b: Taken, gap: number) => Partial<Estimate>} TestOverAttempts
 *
 * @typedef {object} MeasureKind
 * @property {Observe} observe
 * @property {Reduce} reduce
 * @property {TestOverAttempts} [testOverAttempts] of the gap between two sides whose attempts are not paired
 * @property {boolean} [isShare] its values lie between 0 and 1
 */

/**
 * Every measure that this file knows, by the `kind` in its recipe.
 * @type {Record<string, MeasureKind>}
 */
const MEASURES = {
  count: { observe: observeCounted, reduce: countOf },
  distinct: { observe: observeEveryRow, reduce: distinctOf },
  rate: { observe: observePasses, reduce: rateOf, testOverAttempts: testRates, isShare: true },
  share: { observe: observeNumbers, reduce: shareOf, isShare: true },
  passAt: { observe: observeOutcomes, reduce: passAtOf, isShare: true },
  passAll: { observe: observeOutcomes, reduce: passAllOf, isShare: true },
  sum: { observe: observeNumbers, reduce: sumOf },
  min: { observe: observeNumbers, reduce: minOf },
  max: { observe: observeNumbers, reduce: maxOf },
  mean: { observe: observeNumbers, reduce: meanOf, testOverAttempts: testMeans },
  median: { observe: observeNumbers, reduce: medianOf, testOverAttempts: testQuantiles },
  quantile: { observe: observeNumbers, reduce: quantileOf, testOverAttempts: testQuantiles },
};

/** @param {Measure} measure */
function kindOf({ kind }) {
  const known = own(MEASURES, kind);
  if (!known) throw new Error(`"${kind}" is no measure that this file knows`);
  return known;
}

/** @type {(measure: Measure, rows: Row[]) => Taken} */
function take(measure, rows) {
  const kind = kindOf(measure);
  const { observed, missing } = kind.observe(measure, rows);
  return { ...kind.reduce(measure, observed), observed, missing };
}

/** @type {(measure: Measure, rows: Row[], readAmount: (value: Value) => number | null) => Observed} */
function observe(measure, rows, readAmount) {
  const weightField = measure.of || measure.per;
  const amountIfMissing = measure.missing === "fail" ? 0 : null;
  const observed = [];
  let missing = 0;
  for (const row of rows) {
    const found = measure.field ? readAmount(valueOf(row, measure.field)) : 1;
    const weight = weightField ? asNumber(valueOf(row, weightField)) : 1;
    const amount = found ?? amountIfMissing;
    if (found === null || weight === null) missing++;
    if (amount !== null && weight !== null) observed.push({ row, amount, weight });
  }
  return { observed, missing };
}

/** @type {Observe} */
function observeNumbers(measure, rows) {
  return observe(measure, rows, asNumber);
}

/** @type {Observe} */
function observeOutcomes(measure, rows) {
  return observe(measure, rows, asTruth);
}

/**
 * With `of`, a row holds a number of passes. Without it, a row is one attempt.
 * @type {Observe}
 */
function observePasses(measure, rows) {
  return measure.of ? observeNumbers(measure, rows) : observeOutcomes(measure, rows);
}

/**
 * A count takes a missing outcome for a failure, unless it is told to skip those.
 * @type {Observe}
 */
function observeCounted(measure, rows) {
  const missing = measure.missing === "skip" ? "skip" : "fail";
  return observeOutcomes({ ...measure, missing }, rows);
}

/**
 * The field may hold anything, so it gives no amount.
 * @type {Observe}
 */
function observeEveryRow({ field }, rows) {
  return {
    observed: rows.map((row) => ({ row, amount: 1, weight: 1 })),
    missing: rows.filter((row) => valueOf(row, field) === null).length,
  };
}

const amounts = (/** @type {Observation[]} */ observed) => observed.map((each) => each.amount);

/** @type {(observed: Observation[]) => Cluster} */
function totals(observed) {
  return { total: sum(amounts(observed)), size: sum(observed.map((each) => each.weight)) };
}

/** @type {(observed: Observation[], field?: string) => Cluster[]} */
function clustersOf(observed, field) {
  const groups = groupBy(observed, ({ row }) => valueOf(row, field));
  return Array.from(groups.values(), totals).filter(({ size }) => size !== 0);
}

/** @type {(k: number, n: number) => Reduced} */
const ratio = (k, n) => ({ value: n === 0 ? null : k / n, k, n });

/** @type {Reduced} */
const NO_VALUE = { value: null, n: 0 };

/** @type {Reduce} */
function countOf({ field }, observed) {
  const n = observed.length;
  if (!field) return { value: n, n };
  const k = sum(amounts(observed));
  return { value: k, k, n };
}

/** @type {Reduce} */
function distinctOf({ field }, observed) {
  const values = new Set(observed.map(({ row }) => valueOf(row, field)));
  values.delete(null);
  return { value: values.size, n: observed.length };
}

/**
 * Counts the groups in which anything passed, out of all the groups.
 * @type {(observed: Observation[], field: string) => Cluster}
 */
function groupsWithAnyPass(observed, field) {
  const groups = clustersOf(observed, field);
  return { total: groups.filter(({ total }) => total > 0).length, size: groups.length };
}

/** @type {Reduce} */
function rateOf({ any, cluster, interval: method, level }, observed) {
  const { total: k, size: n } = any ? groupsWithAnyPass(observed, any) : totals(observed);
  const interval = () => {
    if (cluster) return clusteredWilson(clustersOf(observed, cluster), n, level);
    const se = Math.sqrt(((k / n) * (1 - k / n)) / n);
    if (method === "clopper-pearson") return { ci: clopperPearson(k, n, level), se, method };
    return { ci: wilson(k, n, level), se, method: "wilson" };
  };
  return { ...ratio(k, n), interval };
}

/** @type {Reduce} */
function shareOf({ by, top }, observed) {
  const groupTotals = clustersOf(observed, by).map(({ total }) => total);
  const largest = groupTotals.sort((a, b) => b - a).slice(0, top);
  return ratio(sum(largest), sum(amounts(observed)));
}

/**
 * The mean of a chance over the tasks that have at least k attempts.
 * @type {(measure: Measure, observed: Observation[], chanceOf: (task: Cluster, k: number) => number) => Reduced}
 */
function meanChance({ task, k = 1, level }, observed, chanceOf) {
  const tasks = clustersOf(observed, task).filter(({ size }) => size >= k);
  if (tasks.length === 0) return NO_VALUE;

  const chances = tasks.map((each) => chanceOf(each, k));
  const interval = () => {
    const clusters = chances.map((total) => ({ total, size: 1 }));
    const attempts = sum(tasks.map(({ size }) => size));
    return clusteredWilson(clusters, attempts, level);
  };
  return { value: sum(chances) / tasks.length, n: tasks.length, interval };
}

/** @type {Reduce} */
function passAtOf(measure, observed) {
  return meanChance(measure, observed, ({ total, size }, k) => 1 - allAmong(size - total, size, k));
}

/** @type {Reduce} */
function passAllOf(measure, observed) {
  return meanChance(measure, observed, ({ total, size }, k) => allAmong(total, size, k));
}

/** @type {Reduce} */
function sumOf({ per }, observed) {
  const { total, size } = totals(observed);
  if (per) return ratio(total, size);
  return observed.length === 0 ? NO_VALUE : { value: total, n: observed.length };
}

/** @type {Reduce} */
function minOf(_, observed) {
  return observed.length === 0 ? NO_VALUE : { value: least(amounts(observed)), n: observed.length };
}

/** @type {Reduce} */
function maxOf(_, observed) {
  return observed.length === 0 ? NO_VALUE : { value: greatest(amounts(observed)), n: observed.length };
}

/** @type {Reduce} */
function meanOf({ cluster, level }, observed) {
  if (observed.length === 0) return NO_VALUE;

  const values = amounts(observed);
  const value = sum(values) / values.length;
  const interval = () => {
    const clusters = cluster ? clustersOf(observed, cluster) : undefined;
    const freedom = (clusters ?? values).length - 1;
    if (freedom < 1) return {};
    const se = clusters ? clusteredMean(clusters).se : standardError(values);
    if (se === 0) return {};
    return { ci: tInterval(value, se, freedom, level), se, method: clusters ? "clustered-t" : "t" };
  };
  return { value, n: values.length, interval };
}

/** @type {Reduce} */
function quantileOf({ q = 0, level }, observed) {
  if (observed.length === 0) return NO_VALUE;

  const sorted = Float64Array.from(amounts(observed)).sort();
  const interval = () => {
    const ci = quantileInterval(sorted, q, level);
    return ci ? { ci, method: "order-statistics" } : {};
  };
  return { value: quantile(sorted, q), n: sorted.length, interval };
}

/** @type {Reduce} */
function medianOf(measure, observed) {
  return quantileOf({ ...measure, q: 0.5 }, observed);
}

/** @type {TestOverAttempts} */
function testRates({ level }, a, b) {
  const ka = a.k ?? 0;
  const kb = b.k ?? 0;
  return {
    method: "newcombe-fisher",
    ci: newcombe(ka, a.n, kb, b.n, level),
    p: fisher([ka, a.n - ka, kb, b.n - kb]),
  };
}

/** @type {TestOverAttempts} */
function testMeans({ level }, a, b, gap) {
  return welch(gap, amounts(a.observed), amounts(b.observed), level);
}

/**
 * A bootstrap is not repeated here, so this only says whether there are enough values for one.
 * @type {TestOverAttempts}
 */
function testQuantiles({ q = 0.5 }, a, b) {
  const valuesBeyond = Math.min(a.n, b.n) * Math.min(q, 1 - q);
  return valuesBeyond < 2.5 - 1e-12 ? {} : { method: "bootstrap" };
}

// ---- Recipes ----

/**
 * The difference in each group that has a value on both sides, and the number of other groups.
 * @type {(measure: Measure, a: Row[], b: Row[], fields: string[]) => {differences: number[], unpaired: number}}
 */
function pairUp(measure, a, b, fields) {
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
  const estimate = testOverTasks(differences, measure.level);
  const isShare = measure.bounded || kindOf(measure).isShare;
  if (estimate.ci && isShare) estimate.ci = clip(estimate.ci, -1, 1);
  return estimate;
}

/**
 * The difference between two sides as wholes, and its test if the recipe asks for one.
 * @type {(recipe: Recipe, a: Taken, b: Taken, gap: number) => Estimate}
 */
function unpairedDifference({ measure, test }, a, b, gap) {
  if (!test) return { value: gap, n: a.n };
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
  if (test?.task) return pairedDifference(measure, rows, baseline, test.task);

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

/** @type {(recipe: Recipe, all: Rows) => Estimate} */
function evaluate(recipe, all) {
  const rows = all.select(recipe.where);
  const taken = take(recipe.measure, rows);
  const estimate = recipe.as
    ? againstBaseline(recipe, rows, all.select(recipe.baseline), taken)
    : withInterval(recipe.measure, taken);

  if (recipe.whole) estimate.n = all.select(recipe.whole).length;
  if (recipe.withoutN) {
    delete estimate.k;
    delete estimate.n;
  }
  return { ...estimate, rows: rows.length, missing: recipe.pairBy ? 0 : taken.missing };
}

// ---- Printed numbers ----

/**
 * For each unit: its decimals in data.json, the factor it is printed at, and the text around the number.
 * @type {Map<string, {decimals: number, scale?: number, prefix?: string, suffix?: string}>}
 */
const UNITS = new Map([
  ["rate", { decimals: 4, scale: 100, suffix: "%" }],
  ["count", { decimals: 1 }],
  ["score", { decimals: 4 }],
  ["usd", { decimals: 4, prefix: "$" }],
  ["tokens", { decimals: 1 }],
  ["seconds", { decimals: 1, suffix: " s" }],
  ["ms", { decimals: 1, suffix: " ms" }],
  ["ratio", { decimals: 2, suffix: "×" }],
  ["change", { decimals: 4, scale: 100, suffix: "%" }],
  ["points", { decimals: 4, scale: 100, suffix: " points" }],
]);

/** @param {string} unit */
const styleOf = (unit) => ({ decimals: 4, scale: 1, prefix: "", suffix: "", ...UNITS.get(unit) });

/**
 * Two implementations of a distribution differ in their last digits. Whole numbers are exact in both.
 * @param {unknown} a
 * @param {unknown} b
 * @param {number} [size] of the numbers that these were computed from, where they may have cancelled
 */
function same(a, b, size = 0) {
  if (typeof a !== "number" || typeof b !== "number") return (a ?? null) === (b ?? null);
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b), size) + 1e-13;
}

/**
 * Whether a rounded number is at most half a unit of its last decimal from the exact one.
 * @param {number} rounded
 * @param {number} exact
 * @param {number} decimals
 */
function roundsTo(rounded, exact, decimals) {
  return Math.abs(rounded - exact) <= 0.5 * 10 ** -decimals * (1 + 1e-9) + 2e-12 * Math.abs(exact);
}

/**
 * Rounds half away from zero, taking a value a hair under a tie for one.
 * @type {(value: number, decimals: number) => number}
 */
function round(value, decimals) {
  const scaled = Math.abs(value) * 10 ** decimals;
  if (scaled >= 2 ** 52) return value;

  const whole = Math.floor(scaled);
  const hair = Math.min(1e-12 * scaled, 1e-3);
  const rounded = scaled - whole >= 0.5 - hair ? whole + 1 : whole;
  return (Math.sign(value) * rounded) / 10 ** decimals;
}

/**
 * A figure's value or bound as data.json holds it.
 * @type {(exact: number, figure: Figure) => number}
 */
function stored(exact, figure) {
  if (!figure.recipe) return exact;

  let decimals = figure.decimals ?? styleOf(figure.unit).decimals;
  const keepsTwoDigits = figure.decimals === undefined || round(exact, decimals) === 0;
  if (keepsTwoDigits && exact !== 0) {
    while (decimals < 20 && Math.abs(round(exact * 10 ** decimals, 0)) < 10) decimals++;
  }
  return round(exact, decimals);
}

/** A sign, a prefix, whole digits, decimals and a suffix, as in "-$1,234.50" or "12.5 ms". */
const PRINTED_NUMBER = /^([-−+]?)(\$?)(\d{1,3}(?:,\d{3})*)(?:\.(\d+))?(\D*)$/;

/**
 * @param {string} text
 * @param {number | null | undefined} exact
 * @param {string} [unit]
 */
function printsNumber(text, exact, unit = "count") {
  if (typeof exact !== "number") return text === "no value";

  const style = styleOf(unit);
  const [, sign, prefix, whole, decimals = "", suffix] = PRINTED_NUMBER.exec(text) ?? [];
  if (prefix !== style.prefix || suffix !== style.suffix) return false;

  const size = Number(`${whole.replaceAll(",", "")}.${decimals}`);
  const printed = sign === "" || sign === "+" ? size : -size;
  return roundsTo(printed, exact * style.scale, decimals.length);
}

/** @type {(text: string, separator: string, exact: (number | undefined)[], unit: string) => boolean} */
function printsPair(text, separator, exact, unit) {
  const halves = text.split(separator);
  return halves.length === 2 && halves.every((half, i) => printsNumber(half, exact[i], unit));
}

/**
 * Whether a figure has the part that its `show` asks for.
 * @param {Figure} figure
 */
function hasShownPart({ value, k, ci, p, show = "" }) {
  return value !== null && own({ fraction: k, ci, p }, show) !== undefined;
}

/** @type {(text: string, figure: Figure) => boolean} */
function printsDisplay(text, figure) {
  if (!figure.recipe) return text === normalSpace(figure.display);
  if (figure.show) {
    const printsShownPart = hasShownPart(figure) ? prints(text, figure.show, figure) : text === "no value";
    if (printsShownPart) return true;
  }

  // A fraction may follow the value, as in "40% (6/15)".
  const [, value = text, fraction] = /^(.*) \((.*)\)$/.exec(text) ?? [];
  if (!printsNumber(value, figure.value, figure.unit)) return false;
  return fraction === undefined || prints(fraction, "fraction", figure);
}

/**
 * A margin is rounded up, so it is the fair printing of a number half a digit higher.
 * @type {(text: string, ci: Interval, unit: string) => boolean}
 */
function printsMargin(text, [lo, hi], unit) {
  const decimals = /\.(\d+)/.exec(text)?.[1].length ?? 0;
  const digit = 10 ** -decimals / styleOf(unit).scale;
  return printsNumber(text, Math.max(-lo, hi) + digit / 2, unit);
}

/**
 * Whether text is a fair printing of one part of a figure.
 * @type {(text: string, part: string, figure: Figure) => boolean}
 */
function prints(text, part, figure) {
  const { value, k, n, ci, p, unit } = figure;
  switch (part) {
    case "display":
      return printsDisplay(text, figure);
    case "value":
      return printsNumber(text, value, unit) || (!figure.recipe && text === normalSpace(figure.display));
    case "size":
      return printsNumber(text, value === null ? null : Math.abs(value), unit);
    case "n":
      return printsNumber(text.replace(/^n ?= ?/, ""), n);
    case "fraction":
      return printsPair(text, "/", [k, n], "count");
    case "ci":
      return ci !== undefined && printsPair(text, " to ", ci, unit);
    case "margin":
      return ci !== undefined && printsMargin(text, ci, unit);
    case "p":
      return text === "<0.001" ? p !== undefined && p < 0.001 + 1e-12 : printsNumber(text, p);
    default:
      return false;
  }
}

/**
 * One part of a figure for a reader, to more digits than a page prints.
 * @type {(part: string, figure: Figure) => string}
 */
function describePart(part, { value, k, n, ci, p, unit, recipe, display }) {
  const fraction = `${describe(k)}/${describe(n)}`;
  switch (part) {
    case "display":
      if (!recipe) return display;
      if (unit === "rate" && k !== undefined) return `${describeInUnit(value, unit)} (${fraction})`;
      return describeInUnit(value, unit);
    case "n":
      return describe(n);
    case "p":
      return describe(p);
    case "fraction":
      return fraction;
    case "ci":
      return ci?.map((bound) => describeInUnit(bound, unit)).join(" to ") ?? "no interval";
    default:
      return describeInUnit(value, unit);
  }
}

/** @type {(value: number | null, unit: string) => string} */
function describeInUnit(value, unit) {
  if (value === null) return "no value";
  const { scale, prefix, suffix } = styleOf(unit);
  const sign = value < 0 ? "-" : "";
  return sign + prefix + describe(Math.abs(value) * scale) + suffix;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(10)));
  return String(value ?? "nothing");
}

const normalSpace = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();

// ---- The document ----

/**
 * A stat, point or cell of data.json. It is claimed once a figure of evidence.json has named its place.
 * @typedef {{place: Place, unit: string, value: Value, n?: number, lo?: number, hi?: number, display?: string,
 *   claimed?: boolean}} Entry
 */

/** @param {Place} place */
function placeKey({ kind, id, series, label, row, column }) {
  return JSON.stringify([kind, id, series ?? "", label ?? "", row ?? 0, column ?? ""]);
}

const columnKey = (/** @type {Place} */ place) => placeKey({ ...place, row: 0 });

/** @param {Place} place */
function describePlace({ kind, id, series, label, row, column }) {
  return [`${kind} ${id}`, series, label, row && `row ${row}`, column].filter(Boolean).join(", ");
}

/**
 * Every stat and point, and every cell that is not null.
 * @param {Study} study
 */
function entriesOf({ stats, charts, tables }) {
  /** @type {Entry[]} */
  const entries = [];
  for (const { id, ci, value, n, unit, display } of stats) {
    entries.push({ place: { kind: "stat", id }, value, n, unit, display, lo: ci?.[0], hi: ci?.[1] });
  }
  for (const { id, unit, series } of charts) {
    for (const { name, points } of series) {
      for (const { label, value, n, lo, hi } of points) {
        entries.push({ place: { kind: "chart", id, series: name, label }, unit, value, n, lo, hi });
      }
    }
  }
  for (const { id, columns, rows } of tables) {
    for (const [i, row] of rows.entries()) {
      for (const { key, unit } of columns) {
        const value = own(row, key) ?? null;
        if (value !== null) entries.push({ place: { kind: "table", id, row: i + 1, column: key }, unit, value });
      }
    }
  }
  return entries;
}

/**
 * A figure's bounds as data.json holds them. One is moved to the value where rounding would carry the value past it.
 * @type {(figure: Figure) => Interval | []}
 */
function storedBounds(figure) {
  const { value, ci } = figure;
  if (!ci) return [];

  let [lo, hi] = ci.map((bound) => stored(bound, figure));
  if (value !== null && ci[0] <= value) lo = Math.min(lo, stored(value, figure));
  if (value !== null && ci[1] >= value) hi = Math.max(hi, stored(value, figure));
  return [lo, hi];
}

/**
 * @param {Figure} figure as it should be
 * @param {Entry | undefined} entry
 * @param {Report} report
 */
function compareEntry(figure, entry, report) {
  const { value, n, show, place } = figure;
  if (show) {
    const agrees = entry ? prints(String(entry.value), show, figure) : !hasShownPart(figure);
    if (!agrees) report("data.json", describePart(show, figure), entry?.value);
    return;
  }
  if (!entry) {
    if (value !== null || place.kind === "stat") report("data.json", value ?? "no value", undefined);
    return;
  }

  const storedValue = value === null ? null : stored(value, figure);
  if (!same(entry.value, storedValue)) report("data.json: value", storedValue, entry.value);
  if (entry.unit !== figure.unit) report("data.json: unit", figure.unit, entry.unit);
  if (place.kind === "table") return;

  const [lo, hi] = storedBounds(figure);
  if (!same(entry.n, n)) report("data.json: n", n, entry.n);
  if (!same(entry.lo, lo)) report("data.json: lower bound", lo, entry.lo);
  if (!same(entry.hi, hi)) report("data.json: upper bound", hi, entry.hi);
  if (entry.display !== undefined && !printsDisplay(normalSpace(entry.display), figure)) {
    report("data.json: display", describePart("display", figure), entry.display);
  }
}

/**
 * The cells that say what a figure's row of a table is about.
 * @type {(figure: Figure, study: Study, report: Report) => void}
 */
function compareHeadings({ headings, place }, study, report) {
  if (!headings) return;
  const table = study.tables.find(({ id }) => id === place.id);
  const row = table?.rows[Number(place.row) - 1];
  if (!row) return;

  for (const [key, heading] of Object.entries(headings)) {
    const found = own(row, key);
    if (found !== heading) report(`data.json: its row's ${key}`, heading, found);
  }
}

/** @type {(figure: Figure, printed: PageNumber[], report: Report) => void} */
function comparePage(figure, printed, report) {
  const repeats = groupBy(printed, ({ part, text }) => `${part} ${text}`);
  for (const [{ part, text }] of repeats.values()) {
    if (!prints(normalSpace(text), part, figure)) report(`the page: ${part}`, describePart(part, figure), text);
  }
}

/**
 * The cell that a listing has for a row's field.
 * @type {(row: Row, field: string, unit: string, labels: Evidence["labels"]) => Value}
 */
function listedCell(row, field, unit, labels) {
  const value = row[field];
  if (value === null || unit !== "text") return asNumber(value);
  const labelled = own(labels ?? {}, field)?.find((label) => label.value === value);
  return labelled?.label ?? (typeof value === "number" ? withoutExponent(value) : String(value));
}

/**
 * The order of a listing's rows is not compared, since its table may be sorted.
 * @param {Listing} listing
 * @param {Table | undefined} table
 * @param {Row[]} selected
 * @param {Evidence["labels"]} labels
 * @param {Report} report
 */
function compareListing({ fields }, table, selected, labels, report) {
  const columns = table?.columns.filter(({ key }) => Object.hasOwn(fields, key)) ?? [];
  if (!table || columns.length !== Object.keys(fields).length) {
    report("data.json: columns", Object.keys(fields).join(", "), table?.columns.map(({ key }) => key).join(", "));
    return;
  }

  const unmatched = groupBy(selected, (row) =>
    JSON.stringify(columns.map(({ key, unit }) => listedCell(row, fields[key], unit, labels))),
  );
  for (const [i, row] of table.rows.entries()) {
    const cells = JSON.stringify(columns.map(({ key }) => own(row, key) ?? null));
    const match = unmatched.get(cells)?.pop();
    if (!match) report(`data.json: row ${i + 1}`, "one of the published rows", cells);
  }
  if (table.rows.length !== selected.length) report("data.json: number of rows", selected.length, table.rows.length);
}

/** @param {number} value */
function withoutExponent(value) {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(value)) ?? [];
  if (!exponent) return String(value);

  const digits = first + rest;
  const power = Number(exponent);
  if (power < 0) return `${sign}0.${"0".repeat(-power - 1)}${digits}`;
  return sign + digits.padEnd(power + 1, "0");
}

// ---- The recount ----

/**
 * A value of evidence.json beside the recount's. `size` is as for `same`.
 * @typedef {{name: string, expected: unknown, found: unknown, size?: number}} Check
 */

/**
 * Reports the checks that fail, and says whether all of them hold.
 * @type {(checks: Check[], report: Report) => boolean}
 */
function runChecks(checks, report) {
  const failed = checks.filter(({ expected, found, size }) => !same(expected, found, size));
  for (const { name, expected, found } of failed) report(`evidence.json: ${name}`, expected, found);
  return failed.length === 0;
}

/** @type {(figure: Figure, estimate: Estimate) => Check[]} */
function figureChecks(figure, { value, k, n, ci, se, p, method, rows = 0, missing = 0 }) {
  const size = Math.max(Math.abs(value ?? 0), ...(ci ?? []).map(Math.abs));
  return [
    { name: "value", expected: value, found: figure.value },
    { name: "k", expected: k, found: figure.k },
    { name: "n", expected: n, found: figure.n },
    { name: "method", expected: method, found: figure.method },
    { name: "lower bound", expected: ci?.[0], found: figure.ci?.[0], size },
    { name: "upper bound", expected: ci?.[1], found: figure.ci?.[1], size },
    { name: "standard error", expected: se ?? 0, found: figure.se ?? 0, size },
    { name: "p", expected: p, found: figure.p },
    { name: "rows", expected: rows, found: figure.rows ?? 0 },
    { name: "missing", expected: missing, found: figure.missing ?? 0 },
  ];
}

/** @type {(comparison: Comparison, recipe: Recipe, rows: Rows) => Check[]} */
function comparisonChecks(comparison, recipe, rows) {
  /** @type {Check[]} */
  const checks = [];
  const side = rows.select(recipe.where);
  const baseline = rows.select(recipe.baseline);
  if (recipe.test?.task) {
    const { differences, unpaired } = pairUp(recipe.measure, side, baseline, [recipe.test.task]);
    checks.push(
      { name: "tasks", expected: differences.length, found: comparison.tasks ?? 0 },
      { name: "unpaired", expected: unpaired, found: comparison.unpaired ?? 0 },
    );
  }
  if (comparison.pairedBy) {
    const { differences } = pairUp(recipe.measure, side, baseline, comparison.pairedBy);
    checks.push(
      { name: "lower", expected: countWithSign(differences, -1), found: comparison.lower },
      { name: "higher", expected: countWithSign(differences, 1), found: comparison.higher },
      { name: "tied", expected: countWithSign(differences, 0), found: comparison.tied },
    );
  }
  if (comparison.ci90) {
    const measure = { ...recipe.measure, level: 0.9 };
    const { ci, method } = evaluate({ ...recipe, measure }, rows);
    if (method === "bootstrap") return checks;
    const size = Math.max(...comparison.ci90.map(Math.abs));
    checks.push(
      { name: "ci90, lower bound", expected: ci?.[0], found: comparison.ci90[0], size },
      { name: "ci90, upper bound", expected: ci?.[1], found: comparison.ci90[1], size },
    );
  }
  return checks;
}

/** @type {(comparison: Comparison, value: number) => boolean} */
function isSupported({ claim, adjustedP = 1, margin = 0, ci90 }, value) {
  if (claim === undefined) return true;
  if (claim === "equivalent") return ci90 !== undefined && -margin < ci90[0] && ci90[1] < margin;
  const claimedSign = claim === "higher" ? 1 : -1;
  return adjustedP < 0.05 && Math.sign(value) === claimedSign;
}

/**
 * What a figure should be, and why that is not all from the rows.
 * @typedef {{truth: Figure, reason?: string}} Recomputed
 */

/** One study's recount, as it goes. */
class Recount {
  /** @type {Result} */
  result = { matched: 0, different: [], notCheckable: [], files: [] };
  /** @type {Map<string, Rows>} */
  sets = new Map();
  /** @type {Map<string, Figure>} by id, as they should be */
  figures = new Map();

  /**
   * @param {Evidence} evidence
   * @param {Study} study
   */
  constructor(evidence, study) {
    this.evidence = evidence;
    this.study = study;
  }

  /**
   * @param {string} figure
   * @param {string} name
   * @returns {Report}
   */
  reporter(figure, name) {
    return (where, expected, found) => {
      this.result.different.push({ figure, name, where, expected: describe(expected), found: describe(found) });
    };
  }

  /**
   * @param {string} figure
   * @param {string} name
   * @param {string} reason
   */
  cannotCheck(figure, name, reason) {
    this.result.notCheckable.push({ figure, name, reason });
  }

  /**
   * Rows whose hash is wrong are still counted, to name the figures that they move.
   * @param {Load} load
   * @param {DataSet} set
   */
  async readRows(load, set) {
    if (!set.rows) return;
    const { path, sha256 } = set.rows.jsonl;
    const problem = (/** @type {string} */ text) => this.result.files.push({ path, problem: text });
    try {
      const bytes = await loadInside(load, path);
      if (!globalThis.crypto?.subtle) {
        this.cannotCheck("", path, "A browser checks hashes only over https or on localhost.");
      } else if ((await hashOf(bytes)) !== sha256) {
        problem("Its SHA-256 is not the one in evidence.json.");
      }
      const rows = await parseRows(bytes, set.columns);
      if (rows.length !== set.count) problem(`It has ${rows.length} rows, and evidence.json counts ${set.count}.`);
      this.sets.set(set.name, new Rows(rows));
    } catch (error) {
      problem(`It could not be read: ${messageOf(error)}`);
    }
  }

  /**
   * Compares evidence.json with the rows.
   * @param {Figure} figure
   * @param {Report} report
   * @returns {Recomputed}
   */
  recompute(figure, report) {
    const { recipe } = figure;
    const rows = recipe && this.sets.get(recipe.data);
    if (!recipe || !rows) return this.takeOnTrust(figure, report);

    let estimate;
    try {
      estimate = evaluate(recipe, rows);
    } catch (error) {
      report("rows", "rows that fit the recipe", messageOf(error));
      return { truth: figure };
    }

    let reason;
    if (estimate.method === "bootstrap") {
      estimate.ci = figure.ci;
      estimate.p = figure.p;
      reason = "Its interval and p come from a bootstrap, so only its value and n were recounted.";
    }

    const agrees = runChecks(figureChecks(figure, estimate), report);
    if (!agrees) {
      const { value, k, n, ci, se, p } = estimate;
      return { truth: { ...figure, value, k, n, ci, se, p }, reason };
    }
    if (!printsDisplay(figure.display, figure)) {
      report("evidence.json: display", describePart("display", figure), figure.display);
    }
    // Where the two agree the published bits go on, so that a tie is not rounded the other way.
    return { truth: figure, reason };
  }

  /**
   * Of a figure whose rows are not at hand, only its provenance can be checked.
   * @param {Figure} figure
   * @param {Report} report
   * @returns {Recomputed}
   */
  takeOnTrust(figure, report) {
    const { recipe, provenance } = figure;
    if (!recipe) {
      if (provenance !== "reported") report("evidence.json: provenance", "reported", provenance);
      return { truth: figure, reason: "It is reported from a source, with no rows." };
    }

    const published = this.evidence.data.some((set) => set.name === recipe.data && set.rows);
    if (published) return { truth: figure, reason: "Its rows could not be read." };

    if (provenance === "recomputed") report("evidence.json: provenance", "recomputed-from-withheld-rows", provenance);
    return { truth: figure, reason: "Its rows are withheld." };
  }

  /** @param {PageNumber[]} page */
  checkFigures(page) {
    const entries = entriesOf(this.study);
    const byPlace = groupBy(entries, (entry) => placeKey(entry.place));
    const printed = groupBy(page, (number) => number.figure);
    for (const figure of this.evidence.figures) {
      const entry = byPlace.get(placeKey(figure.place))?.shift();
      if (entry) entry.claimed = true;
      this.checkFigure(figure, entry, printed.get(figure.id) ?? []);
    }

    for (const [id, [{ text }]] of printed) {
      const report = this.reporter(id, id);
      if (!this.figures.has(id)) report("the page", "a figure in evidence.json", text);
    }
    this.checkUnclaimed(entries);
  }

  /**
   * @param {Figure} figure
   * @param {Entry | undefined} entry what data.json has in its place
   * @param {PageNumber[]} printed what the page prints of it
   */
  checkFigure(figure, entry, printed) {
    const differencesBefore = this.result.different.length;
    const report = this.reporter(figure.id, figure.name);
    const { truth, reason } = this.recompute(figure, report);
    if (this.figures.has(figure.id)) report("evidence.json: id", "one figure with this id", "two");
    this.figures.set(figure.id, truth);

    compareEntry(truth, entry, report);
    compareHeadings(figure, this.study, report);
    comparePage(truth, printed, report);

    if (reason) this.cannotCheck(figure.id, figure.name, reason);
    else if (this.result.different.length === differencesBefore) this.result.matched++;
  }

  /**
   * Every number in data.json needs a figure or a listing behind it.
   * @param {Entry[]} entries
   */
  checkUnclaimed(entries) {
    const computed = this.evidence.figures.filter((figure) => figure.recipe);
    const computedColumns = new Set(computed.map((figure) => columnKey(figure.place)));
    const listedColumns = new Set();
    for (const { table, fields } of this.evidence.listings ?? []) {
      for (const column of Object.keys(fields)) listedColumns.add(columnKey({ kind: "table", id: table, column }));
    }

    for (const { place, value, claimed } of entries) {
      const isLabel = typeof value === "string" && !computedColumns.has(columnKey(place));
      if (claimed || isLabel || listedColumns.has(columnKey(place))) continue;
      const report = this.reporter("", describePlace(place));
      report("data.json", "a figure in evidence.json", value);
    }
  }

  /** @param {Listing} listing */
  checkListing(listing) {
    const name = `table ${listing.table}`;
    const rows = this.sets.get(listing.data);
    if (!rows) {
      this.cannotCheck("", name, "Its rows are not available.");
      return;
    }

    const table = this.study.tables.find(({ id }) => id === listing.table);
    const report = this.reporter("", name);
    try {
      compareListing(listing, table, rows.select(listing.where), this.evidence.labels, report);
    } catch (error) {
      report("rows", "rows that fit the table", messageOf(error));
    }
  }

  checkComparisons() {
    const { comparisons } = this.evidence;
    const pOf = (/** @type {Comparison} */ comparison) => this.figures.get(comparison.figure)?.p;
    const directed = comparisons.filter(({ claim }) => claim === "higher" || claim === "lower");
    const tested = directed.filter((comparison) => pOf(comparison) !== undefined);
    const adjusted = holm(tested.map((comparison) => Number(pOf(comparison))));
    for (const comparison of comparisons) this.checkComparison(comparison, adjusted[tested.indexOf(comparison)]);
  }

  /**
   * @param {Comparison} comparison
   * @param {number | undefined} adjustedP as it should be
   */
  checkComparison(comparison, adjustedP) {
    const report = this.reporter(comparison.figure, comparison.title);
    const figure = this.figures.get(comparison.figure);

    /** @type {Check[]} */
    const checks = [{ name: "adjustedP", expected: adjustedP, found: comparison.adjustedP }];
    try {
      if (!figure?.recipe) throw new Error("it has no figure");
      const rows = this.sets.get(figure.recipe.data);
      if (rows) checks.push(...comparisonChecks(comparison, figure.recipe, rows));
    } catch (error) {
      report("evidence.json: comparison", "a recipe that fits the rows", messageOf(error));
    }
    runChecks(checks, report);

    const supported = isSupported(comparison, figure?.value ?? 0);
    if (!supported) report("evidence.json: claim", "no support for it", comparison.claim);
  }
}

const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(load: Load, path: string) => Promise<any>} */
async function loadJSON(load, path) {
  const bytes = await load(path);
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * Recomputes every figure of one study, and compares it with evidence.json, data.json and the page.
 * The study holds when `different` and `files` are both empty.
 * @param {{load: Load, page?: PageNumber[]}} input
 * @returns {Promise<Result>}
 */
export async function recount({ load, page }) {
  let fileToBlame = "evidence.json";
  try {
    /** @type {Evidence} */
    const evidence = await loadJSON(load, "evidence.json");
    if (evidence.schema !== "recount-evidence@1") {
      throw new Error(`its schema is ${evidence.schema}, not recount-evidence@1`);
    }

    fileToBlame = "data.json";
    const data = await loadJSON(load, "data.json");
    const run = new Recount(evidence, data.study);

    fileToBlame = "evidence.json or data.json";
    for (const set of evidence.data) await run.readRows(load, set);
    run.checkFigures(page ?? []);
    for (const listing of evidence.listings ?? []) run.checkListing(listing);
    run.checkComparisons();
    return run.result;
  } catch (error) {
    const problem = `It could not be read: ${messageOf(error)}`;
    return { matched: 0, different: [], notCheckable: [], files: [{ path: fileToBlame, problem }] };
  }
}

// ---- Entry points ----

/** @param {MessageEvent<{base: string, page?: PageNumber[]}>} event */
async function answerAsWorker({ data }) {
  /** @type {Load} */
  const load = async (path) => {
    const escaped = path.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(new URL(escaped, data.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
  };
  postMessage(await recount({ load, page: data.page }));
}

/** An element with a data-part: its tag, its attributes, that part, and its content. */
const MARKED_ELEMENT = /<(\w+)( [^<>]*\bdata-part="(\w+)"[^<>]*)>(.*?)<\/\1>/gs;

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'" };

/**
 * Reads the marked numbers from HTML as Recount writes it. In a browser the page reads them from the DOM.
 * @param {string} html
 * @returns {PageNumber[]}
 */
function numbersInHTML(html) {
  const numbers = [];
  for (const [, , attributes, part, content] of html.matchAll(MARKED_ELEMENT)) {
    const figure = /\bdata-figure="([^"]*)"/.exec(attributes)?.[1];
    if (!figure) continue;
    const withoutTags = content.replace(/<[^>]*>/g, "");
    const text = withoutTags.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
    numbers.push({ figure, part, text });
  }
  return numbers;
}

/** @type {(study: string, result: Result) => string} */
function summary(study, { matched, different, notCheckable, files }) {
  const differing = new Set(different.map(({ figure, name }) => figure || name));
  const lines = [`${study}: ${matched} matched, ${differing.size} different, ${notCheckable.length} not checkable`];
  for (const { path, problem } of files) lines.push(`  ${path}: ${problem}`);
  for (const { figure, name, where, expected, found } of different) {
    const subject = figure ? `${name} (${figure})` : name;
    lines.push(`  ${subject}: ${where} has ${found}; the recount gives ${expected}`);
  }
  for (const [reason, all] of groupBy(notCheckable, (each) => each.reason)) {
    lines.push(`  not checkable (${all.length}): ${reason}`);
  }

  // A site's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

/**
 * Node's own modules, which are loaded only there.
 * @typedef {{fs: typeof import("node:fs"), paths: typeof import("node:path")}} NodeModules
 */

/**
 * The folders of a site's studies, or the one folder of a study.
 * @type {(node: NodeModules, dir: string) => string[]}
 */
function studyFolders({ fs, paths }, dir) {
  const isStudy = (/** @type {string} */ folder) =>
    ["evidence.json", "data.json"].some((name) => fs.existsSync(paths.join(folder, name)));

  const benchmarks = paths.join(dir, "benchmarks");
  if (!fs.existsSync(benchmarks)) return isStudy(dir) ? [dir] : [];
  const names = fs.readdirSync(benchmarks).sort();
  return names.map((name) => paths.join(benchmarks, name)).filter(isStudy);
}

/** @type {(node: NodeModules, folder: string) => Promise<Result>} */
async function recountFolder({ fs, paths }, folder) {
  const pages = ["index.html", "figures/index.html"].filter((name) => fs.existsSync(paths.join(folder, name)));
  const page = pages.flatMap((name) => numbersInHTML(fs.readFileSync(paths.join(folder, name), "utf8")));
  const result = await recount({ load: (path) => fs.promises.readFile(paths.join(folder, path)), page });
  if (!pages.includes("index.html")) {
    result.notCheckable.push({ figure: "", name: "index.html", reason: "The folder has no page to compare with." });
  }
  return result;
}

/**
 * Runs the command line, and gives its exit code.
 * @type {(node: NodeModules, script: string, args: string[]) => Promise<number>}
 */
async function runCommand(node, script, args) {
  const [dir, ...extra] = args.filter((arg) => arg !== "--json");
  if (!dir || dir.startsWith("-") || extra.length > 0) {
    console.error(`usage: node ${node.paths.basename(script)} [--json] SITE-OR-STUDY-FOLDER`);
    return 2;
  }
  const folders = studyFolders(node, dir);
  if (folders.length === 0) {
    console.error(`${dir}: no study here. Give a site's folder, or one that has evidence.json, data.json and rows/.`);
    return 1;
  }

  /** @type {Map<string, Result>} */
  const results = new Map();
  for (const folder of folders) {
    const name = node.paths.basename(node.paths.resolve(folder));
    results.set(name, await recountFolder(node, folder));
  }

  if (args.includes("--json")) {
    console.log(JSON.stringify(Object.fromEntries(results), null, 2));
  } else {
    for (const [name, result] of results) console.log(summary(name, result));
    console.log("The recount starts from the derived rows. It checks arithmetic, not grading.");
  }
  const anyFails = [...results.values()].some(({ different, files }) => different.length > 0 || files.length > 0);
  return anyFails ? 1 : 0;
}

/** Does nothing where Node imports this file as a module. */
async function runUnderNode() {
  const fs = await import("node:fs");
  const paths = await import("node:path");
  const { fileURLToPath } = await import("node:url");

  const [, script, ...args] = process.argv;
  if (!script || !fs.existsSync(script)) return;
  const isThisFile = fs.realpathSync(script) === fs.realpathSync(fileURLToPath(import.meta.url));
  if (isThisFile) process.exitCode = await runCommand({ fs, paths }, script, args);
}

if ("WorkerGlobalScope" in globalThis) addEventListener("message", answerAsWorker);
else if (globalThis.process?.versions?.node) await runUnderNode();
