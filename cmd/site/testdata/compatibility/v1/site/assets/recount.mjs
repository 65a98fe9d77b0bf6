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
 *   lower?: number, higher?: number, tied?: number, claim?: string, adjustedP?: number, margin?: number, ci90?: Interval}} Comparison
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

/**
 * The first number in (lo, hi] at which a condition that stays true has become so.
 * @param {(x: number) => boolean} reached
 * @param {number} lo
 * @param {number} hi
 * @param {(x: number) => number} [snap] Math.floor, to search whole numbers
 */
function bisect(reached, lo, hi, snap = (x) => x) {
  for (let middle = snap((lo + hi) / 2); middle > lo && middle < hi; middle = snap((lo + hi) / 2)) {
    if (reached(middle)) hi = middle;
    else lo = middle;
  }
  return hi;
}

/**
 * ln Γ(x) less Stirling's approximation of it.
 * @param {number} x
 * @returns {number}
 */
function stirlingError(x) {
  if (x < 20) return stirlingError(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1;
  const w = 1 / (x * x);
  return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / x;
}

/**
 * The regularised incomplete beta function, by its continued fraction.
 * @param {number} x
 * @param {number} a
 * @param {number} b
 * @param {number} y 1 - x, where the caller has it more exactly
 * @returns {number}
 */
function betaCDF(x, a, b, y = 1 - x) {
  if (x <= 0 || y <= 0) return x <= 0 ? 0 : 1;
  if (x * (b + 1) > y * (a + 1)) return 1 - betaCDF(y, b, a, x);
  // x^a y^b / B(a, b), in a form that loses no digits for a million rows.
  const n = a + b;
  const deviance = (/** @type {number} */ count, /** @type {number} */ mean) =>
    count * (mean < count / 2 ? Math.log(count / mean) : -Math.log1p((mean - count) / count)) + (mean - count);
  const exponent = stirlingError(n) - stirlingError(a) - stirlingError(b) - deviance(a, n * x) - deviance(b, n * y);
  const front = Math.sqrt((a * b) / (2 * Math.PI * n)) * Math.exp(exponent);

  let [c, d, fraction] = [1, 0, 1];
  for (let i = 1; i < 1e6; i++) {
    const m = Math.floor(i / 2);
    const term = (x * (i % 2 ? -(a + m) * (n + m) : m * (b - m))) / ((a + i - 1) * (a + i));
    d = 1 / (1 + term * d || 1e-300);
    c = 1 + term / c || 1e-300;
    fraction *= c * d;
    if (i % 2 && Math.abs(c * d - 1) < 1e-15) break;
  }
  return front / (a * fraction);
}

/** P(|T| > t) for Student's T. @param {number} t @param {number} freedom */
const tTails = (t, freedom) => betaCDF(freedom / (freedom + t * t), freedom / 2, 0.5, 1 / (1 + freedom / (t * t)));

/** @param {number} level @param {number} freedom */
const tCritical = (level, freedom) => bisect((t) => tTails(t, freedom) <= 1 - level, 0, 1e12);

/** P(|Z| < z) for a standard normal Z, by its power series. @param {number} z */
function normalWithin(z) {
  let total = 0;
  for (let i = 1, term = z; total + term !== total; i += 2, term *= (z * z) / i) total += term;
  return total * Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
}

/** @param {number} level */
const zCritical = (level) => bisect((z) => normalWithin(z) >= level, 0, 10);

/** P(B ≥ k) for B Binomial(n, q). @param {number} k @param {number} n @param {number} q */
const binomialAtLeast = (k, n, q) => (k <= 0 ? 1 : k > n ? 0 : betaCDF(q, k, n - k + 1));

// ---- Estimators ----

/**
 * An exact sum, rounded once (Shewchuk's partial sums). What is left where terms cancel, as in 0.1 + 0.2 - 0.3, is 0.
 * @param {Iterable<number>} values
 */
function sum(values) {
  /** @type {number[]} */
  const partials = [];
  let [count, sizes] = [0, 0];
  for (let x of values) {
    sizes += Math.abs(x);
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
  let [total, low] = [0, 0];
  while (count > 0 && low === 0) {
    const [x, y] = [total, partials[--count]];
    total = x + y;
    low = y - (total - x);
  }
  if (Math.abs(total) < 1e-9 && Math.abs(total) <= 1e-15 * sizes) return 0;
  // What looked like a tie is none if more of the same sign lies below it.
  const pastTie = count > 0 && Math.sign(low) === Math.sign(partials[count - 1]) && total + 2 * low - total === 2 * low;
  return pastTie ? total + 2 * low : total;
}

const least = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.min(a, b));
const greatest = (/** @type {number[]} */ values) => values.reduce((a, b) => Math.max(a, b));

/**
 * a - b, rounded at the 15th significant digit of the larger.
 * @param {number} a
 * @param {number} b
 */
function difference(a, b) {
  const exponent = Number(Math.max(Math.abs(a), Math.abs(b)).toExponential().split("e")[1]);
  const scale = Number(`1e${14 - exponent}`);
  return Number.isFinite(scale) ? (Math.sign(a - b) * Math.round(Math.abs(a - b) * scale)) / scale : a - b;
}

/**
 * @param {number[]} values
 * @param {number} [tolerance]
 */
function constant(values, tolerance = 1e-12) {
  const [lo, hi] = [least(values), greatest(values)];
  return hi - lo <= tolerance * Math.max(Math.abs(lo), Math.abs(hi));
}

/** @type {(k: number, n: number, level: number) => Interval} */
function wilson(k, n, level) {
  const z = zCritical(level);
  const [centre, reach] = [k + (z * z) / 2, z * Math.sqrt((k * (n - k)) / n + (z * z) / 4)];
  return [k === 0 ? 0 : (centre - reach) / (n + z * z), k === n ? 1 : (centre + reach) / (n + z * z)];
}

/** @type {(k: number, n: number, level: number) => Interval} */
function clopperPearson(k, n, level) {
  const tail = (1 - level) / 2;
  return [
    k === 0 ? 0 : bisect((x) => betaCDF(x, k, n - k + 1) >= tail, 0, 1),
    k === n ? 1 : bisect((x) => betaCDF(x, k + 1, n - k) >= 1 - tail, 0, 1),
  ];
}

/** The chance that k attempts drawn from n are all among c of them. @type {(c: number, n: number, k: number) => number} */
function allAmong(c, n, k) {
  let chance = 1;
  for (let i = 0; i < k; i++) chance *= Math.max(0, c - i) / (n - i);
  return chance;
}

/** The standard error of a mean; 0 with no variance. @param {number[]} values */
function standardError(values) {
  const [n, mean] = [values.length, sum(values) / values.length];
  return constant(values) ? 0 : Math.sqrt(sum(values.map((x) => (x - mean) ** 2)) / (n - 1) / n);
}

/** @type {(centre: number, se: number, freedom: number, level: number) => Interval} */
function tInterval(centre, se, freedom, level) {
  const reach = tCritical(level, freedom) * se;
  return [centre - reach, centre + reach];
}

/** @type {(sorted: Float64Array, q: number) => number} */
function quantile(sorted, q) {
  const h = q * (sorted.length - 1);
  const j = Math.floor(h);
  const [a, b, w] = [sorted[j], sorted[j + 1] ?? sorted[j], h - j];
  return w < 0.5 ? a + (b - a) * w : b - (b - a) * (1 - w);
}

/** @type {(sorted: Float64Array, q: number, level: number) => Interval | undefined} */
function quantileInterval(sorted, q, level) {
  const n = sorted.length;
  const tail = ((1 - level) / 2) * (1 + 1e-9);
  const l = bisect((rank) => binomialAtLeast(n - rank + 1, n, 1 - q) > tail, 0, n + 1, Math.floor) - 1;
  const u = bisect((rank) => binomialAtLeast(rank, n, q) <= tail, 0, n + 1, Math.floor);
  if (l < 1 || u > n) return undefined;
  const j = Math.floor(q * (n - 1));
  return [sorted[Math.min(l, j + 1) - 1], sorted[Math.max(u, Math.min(j + 2, n)) - 1]];
}

/** @typedef {{total: number, size: number}} Cluster */

/** The mean and its cluster-robust (CR1) error. @param {Cluster[]} clusters at least two */
function clusteredMean(clusters) {
  const [count, size] = [clusters.length, sum(clusters.map((cluster) => cluster.size))];
  const mean = sum(clusters.map((cluster) => cluster.total)) / size;
  const residuals = clusters.map((cluster) => cluster.total - cluster.size * mean);
  const flat = residuals.every((r, i) => Math.abs(r) <= 1e-12 * Math.abs(clusters[i].total));
  return { mean, se: flat ? 0 : Math.sqrt((count / (count - 1)) * sum(residuals.map((r) => r * r))) / size };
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
const tTest = (centre, se, freedom, level) => ({ ci: tInterval(centre, se, freedom, level), se, p: tTails(centre / se, freedom) });

/** @type {(differences: number[], level: number) => Estimate} */
function overTasks(differences, level) {
  const n = differences.length;
  if (n === 0) return { value: null, n };
  const average = sum(differences) / n;
  const value = Math.abs(average) <= 1e-9 * greatest(differences.map(Math.abs)) ? 0 : average;
  if (n >= 3 && !constant(differences, 1e-9)) {
    return { value, n, method: "paired-t", ...tTest(value, standardError(differences), n - 1, level) };
  }
  const [wins, losses] = [differences.filter((d) => d > 0).length, differences.filter((d) => d < 0).length];
  return { value, n, method: "sign-test", p: Math.min(1, 2 * binomialAtLeast(Math.max(wins, losses), wins + losses, 0.5)) };
}

/** @type {(ka: number, na: number, kb: number, nb: number, level: number) => Interval} */
function newcombe(ka, na, kb, nb, level) {
  const [a, b, [a1, a2], [b1, b2]] = [ka / na, kb / nb, wilson(ka, na, level), wilson(kb, nb, level)];
  return [Math.max(-1, a - b - Math.hypot(a - a1, b2 - b)), Math.min(1, a - b + Math.hypot(a2 - a, b - b1))];
}

/**
 * Fisher's exact test. Each table's weight comes from its neighbour's, outwards from the likeliest.
 * @param {number[]} counts passes and failures of one side, then of the other
 */
function fisher(counts) {
  const [a, b, c, d] = counts.map(Math.round);
  const [side, passes, all] = [a + b, a + c, a + b + c + d];
  const rise = (/** @type {number} */ x) => ((passes - x) * (side - x)) / ((x + 1) * (all - passes - side + x + 1));
  const mode = Math.floor(((side + 1) * (passes + 1)) / (all + 2));
  const weights = new Map([[mode, 1]]);
  for (let x = mode, weight = 1; (weight *= rise(x)) > 1e-300; x++) weights.set(x + 1, weight);
  for (let x = mode - 1, weight = 1; x >= Math.max(0, side + passes - all) && (weight /= rise(x)) > 1e-300; x--) weights.set(x, weight);
  const observed = (weights.get(a) ?? 0) * (1 + 1e-7);
  return Math.min(1, sum([...weights.values()].filter((weight) => weight <= observed)) / sum(weights.values()));
}

/** @type {(centre: number, a: number[], b: number[], level: number) => Partial<Estimate>} */
function welch(centre, a, b, level) {
  const [va, vb] = [standardError(a) ** 2, standardError(b) ** 2];
  if (a.length < 2 || b.length < 2 || va + vb === 0) return {};
  return { method: "welch", ...tTest(centre, Math.sqrt(va + vb), (va + vb) ** 2 / (va ** 2 / (a.length - 1) + vb ** 2 / (b.length - 1)), level) };
}

/** @param {number[]} ps */
function holm(ps) {
  const adjusted = [...ps];
  let largest = 0;
  [...ps.keys()].sort((a, b) => ps[a] - ps[b]).forEach((index, rank) => {
    largest = Math.max(largest, ps[index] * (ps.length - rank));
    adjusted[index] = Math.min(1, largest);
  });
  return adjusted;
}

// ---- Rows ----

/** A key's value, never one that objects inherit. @type {<T>(object: Record<string, T>, key: string) => T | undefined} */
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

/** @type {(rows: Row[], ...fields: (string | undefined)[]) => Map<Value, Row[]>} */
const splitBy = (rows, ...fields) =>
  groupBy(rows, (row) => (fields.length === 1 ? valueOf(row, fields[0]) : JSON.stringify(fields.map((field) => valueOf(row, field)))));

/** @param {Value} value */
function asNumber(value) {
  if (typeof value !== "string") return value === null ? null : Number(value);
  const text = value.trim().toLowerCase();
  if (/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(text)) return Number(text);
  if (!["true", "yes", "false", "no"].includes(text)) throw new Error(`"${value}" is not a number`);
  return Number(text === "true" || text === "yes");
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

  /** In no fixed order, which no measure needs. @param {Filter} [filter] */
  select(filter) {
    const lists = Object.entries(filter ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    if (lists.length === 0) return this.all;
    const fields = lists.map(([field]) => field);
    const name = JSON.stringify(fields);
    const groups = this.groupings.get(name) ?? splitBy(this.all, ...fields);
    this.groupings.set(name, groups);
    if (lists.every(([, values]) => values.length === 1)) {
      const values = lists.map(([, [value]]) => value);
      return groups.get(values.length === 1 ? values[0] : JSON.stringify(values)) ?? [];
    }
    const sets = lists.map(([, values]) => new Set(values));
    return [...groups.values()].filter(([first]) => fields.every((field, i) => sets[i].has(first[field]))).flat();
  }
}

/**
 * @param {Load} load
 * @param {string} path from evidence.json, which may not name anything outside the study's folder
 */
async function loadInside(load, path) {
  if (/[\\:]/.test(path) || path.split("/").some((part) => part === "" || part === "..")) throw new Error("the path leads outside the study");
  return new Uint8Array(await load(path));
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes JSON Lines, gzipped or not
 * @param {string[]} columns
 */
async function parseRows(bytes, columns) {
  const served = new Blob([bytes]).stream();
  const plain = bytes[0] === 0x1f && bytes[1] === 0x8b ? served.pipeThrough(new DecompressionStream("gzip")) : served;
  const reader = plain.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {Row[]} */
  const rows = [];
  const add = (/** @type {string} */ line) => {
    try {
      const row = JSON.parse(line);
      for (const column of columns) valueOf(row, column);
      rows.push(row);
    } catch (error) {
      throw new Error(`line ${rows.length + 1}: ${messageOf(error)}`, { cause: error });
    }
  };
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(add);
  }
  if (rest) add(rest);
  return rows;
}

/**
 * The published rows of one of evidence.json's `data`, each with `_file` and `_line`. Rejects if they are withheld.
 * @param {Load} load
 * @param {DataSet} dataSet
 */
export async function loadRows(load, dataSet) {
  if (!dataSet.rows) throw new Error(`the rows of ${dataSet.name} are withheld`);
  return parseRows(await loadInside(load, dataSet.rows.jsonl.path), dataSet.columns);
}

// ---- Measures ----

/**
 * The rows that count, each with its amount (f) and its weight (`of`, `per`, or 1).
 * @typedef {{row: Row, amount: number, weight: number}} Observation
 * @typedef {{value: number | null, k?: number, n: number, interval?: () => Partial<Estimate>}} Reduced
 *   The interval is a function because most reductions, those of tasks and pairs, need none.
 */

/** @type {(measure: Measure, rows: Row[]) => {observed: Observation[], missing: number}} */
function observe(measure, rows) {
  const { kind, field, of, per } = measure;
  const outcome = (kind === "rate" && !of) || kind === "passAt" || kind === "passAll" || kind === "count";
  const absent = measure.missing === "fail" || (kind === "count" && measure.missing !== "skip") ? 0 : null;
  const observed = [];
  let missing = 0;
  for (const row of rows) {
    const found = field ? (outcome ? asTruth : asNumber)(valueOf(row, field)) : 1;
    const weight = of || per ? asNumber(valueOf(row, of || per)) : 1;
    const amount = found ?? absent;
    if (found === null || weight === null) missing++;
    if (amount !== null && weight !== null) observed.push({ row, amount, weight });
  }
  return { observed, missing };
}

const amounts = (/** @type {Observation[]} */ observed) => observed.map((each) => each.amount);

/** @type {(observed: Observation[]) => Cluster} */
const totals = (observed) => ({ total: sum(amounts(observed)), size: sum(observed.map((each) => each.weight)) });

/** @type {(observed: Observation[], field?: string) => Cluster[]} */
const clustersOf = (observed, field) => [...groupBy(observed, ({ row }) => valueOf(row, field)).values()].map(totals).filter(({ size }) => size !== 0);

/** @type {(k: number, n: number) => Reduced} */
const ratio = (k, n) => ({ value: n === 0 ? null : k / n, k, n });

/** @type {(measure: Measure, observed: Observation[]) => Reduced} */
function rate({ any, cluster, interval, level }, observed) {
  const groups = any ? clustersOf(observed, any) : undefined;
  const { total: k, size: n } = groups ? { total: groups.filter(({ total }) => total > 0).length, size: groups.length } : totals(observed);
  return {
    ...ratio(k, n),
    interval() {
      if (cluster) return clusteredWilson(clustersOf(observed, cluster), n, level);
      const se = Math.sqrt(((k / n) * (1 - k / n)) / n);
      return interval === "clopper-pearson" ? { ci: clopperPearson(k, n, level), se, method: interval } : { ci: wilson(k, n, level), se, method: "wilson" };
    },
  };
}

/** @type {(measure: Measure, observed: Observation[]) => Reduced} */
function repeatedPass({ kind, task, k = 1, level }, observed) {
  const tasks = clustersOf(observed, task).filter(({ size }) => size >= k);
  const chances = tasks.map(({ total, size }) => (kind === "passAll" ? allAmong(total, size, k) : 1 - allAmong(size - total, size, k)));
  return {
    value: tasks.length ? sum(chances) / tasks.length : null,
    n: tasks.length,
    interval: () => clusteredWilson(chances.map((total) => ({ total, size: 1 })), sum(tasks.map(({ size }) => size)), level),
  };
}

/** @type {(measure: Measure, observed: Observation[]) => Reduced} */
function mean({ cluster, level }, observed) {
  const values = amounts(observed);
  const [n, value] = [values.length, sum(values) / values.length];
  return {
    value,
    n,
    interval() {
      const clusters = cluster ? clustersOf(observed, cluster) : undefined;
      const count = clusters?.length ?? n;
      const se = count < 2 ? 0 : clusters ? clusteredMean(clusters).se : standardError(values);
      return se === 0 ? {} : { ci: tInterval(value, se, count - 1, level), se, method: cluster ? "clustered-t" : "t" };
    },
  };
}

/** @type {(measure: Measure, observed: Observation[]) => Reduced} */
function orderStatistic({ kind, q = 0, level }, observed) {
  const [sorted, share] = [Float64Array.from(amounts(observed)).sort(), kind === "median" ? 0.5 : q];
  return {
    value: quantile(sorted, share),
    n: sorted.length,
    interval() {
      const ci = quantileInterval(sorted, share, level);
      return ci ? { ci, method: "order-statistics" } : {};
    },
  };
}

/** @type {(measure: Measure, observed: Observation[]) => Reduced} */
function reduce(measure, observed) {
  const { total, size } = totals(observed);
  const n = observed.length;
  switch (measure.kind) {
    case "count":
      return measure.field ? { value: total, k: total, n } : { value: n, n };
    case "rate":
      return rate(measure, observed);
    case "share": {
      const largest = clustersOf(observed, measure.by).map((group) => group.total).sort((a, b) => b - a);
      return ratio(sum(largest.slice(0, measure.top)), total);
    }
    case "passAt":
    case "passAll":
      return repeatedPass(measure, observed);
    case "sum":
      return measure.per ? ratio(total, size) : { value: n ? total : null, n };
    case "min":
    case "max":
      return { value: n ? (measure.kind === "min" ? least : greatest)(amounts(observed)) : null, n };
    case "mean":
      return n ? mean(measure, observed) : { value: null, n };
    case "median":
    case "quantile":
      return n ? orderStatistic(measure, observed) : { value: null, n };
    default:
      throw new Error(`"${measure.kind}" is no measure that this file knows`);
  }
}

/** @type {(measure: Measure, rows: Row[]) => Reduced & {missing: number, observed: Observation[]}} */
function take(measure, rows) {
  if (measure.kind === "distinct") {
    const groups = splitBy(rows, measure.field);
    return { value: groups.size - Number(groups.has(null)), n: rows.length, missing: groups.get(null)?.length ?? 0, observed: [] };
  }
  const { observed, missing } = observe(measure, rows);
  return { ...reduce(measure, observed), missing, observed };
}

// ---- Recipes ----

/**
 * The difference in each group that has a value on both sides, and the number of other groups.
 * @type {(measure: Measure, a: Row[], b: Row[], fields: string[]) => {differences: number[], unpaired: number}}
 */
function pairUp(measure, a, b, fields) {
  const sides = [splitBy(a, ...fields), splitBy(b, ...fields)];
  const differences = [];
  let unpaired = 0;
  for (const key of new Set(sides.flatMap((side) => [...side.keys()]))) {
    const [x, y] = sides.map((side) => (side.has(key) ? take(measure, side.get(key) ?? []).value : null));
    const named = fields.every((field) => (sides[0].get(key)?.[0][field] ?? null) !== null);
    if (named && x !== null && y !== null) differences.push(difference(x, y));
    else unpaired++;
  }
  return { differences, unpaired };
}

/** @type {(measure: Measure, value: number, a: ReturnType<typeof take>, b: ReturnType<typeof take>) => Partial<Estimate>} */
function overAttempts({ kind, level, q = 0.5 }, value, a, b) {
  if (kind === "mean") return welch(value, amounts(a.observed), amounts(b.observed), level);
  if (kind === "median" || kind === "quantile") return Math.min(a.n, b.n) * Math.min(q, 1 - q) < 2.5 - 1e-12 ? {} : { method: "bootstrap" };
  if (kind !== "rate") throw new Error(`there is no test of a ${kind} over attempts`);
  const [ka, kb] = [a.k ?? 0, b.k ?? 0];
  return { method: "newcombe-fisher", ci: newcombe(ka, a.n, kb, b.n, level), p: fisher([ka, a.n - ka, kb, b.n - kb]) };
}

/** @type {(recipe: Recipe, rows: Row[], baseline: Row[], a: ReturnType<typeof take>) => Estimate} */
function againstBaseline({ measure, as, test, pairBy = [] }, rows, baseline, a) {
  if (as === "lower" || as === "higher") {
    const { differences } = pairUp(measure, rows, baseline, pairBy);
    const k = differences.filter((d) => (as === "lower" ? d < 0 : d > 0)).length;
    return { value: k, k, n: differences.length };
  }
  if (test?.task) {
    /** @type {Estimate} */
    const paired = overTasks(pairUp(measure, rows, baseline, [test.task]).differences, measure.level);
    const isShare = measure.bounded || ["rate", "share", "passAt", "passAll"].includes(measure.kind);
    return paired.ci && isShare ? { ...paired, ci: [Math.max(-1, paired.ci[0]), Math.min(1, paired.ci[1])] } : paired;
  }
  const b = take(measure, baseline);
  if (a.value === null || b.value === null || (as !== "difference" && b.value === 0)) return { value: null, n: a.n };
  const gap = difference(a.value, b.value);
  if (as === "difference") return { value: gap, n: a.n, ...(test && overAttempts(measure, gap, a, b)) };
  return { value: as === "ratio" ? a.value / b.value : gap / Math.abs(b.value), n: a.n };
}

/** @type {(recipe: Recipe, all: Rows) => Estimate} */
function evaluate(recipe, all) {
  const { measure } = recipe;
  const rows = all.select(recipe.where);
  const taken = take(measure, rows);
  /** @type {Estimate} */
  let estimate = { value: taken.value, k: taken.k, n: taken.n };
  if (recipe.as) {
    estimate = againstBaseline(recipe, rows, all.select(recipe.baseline), taken);
  } else if (taken.value !== null && measure.interval !== "none") {
    Object.assign(estimate, taken.interval?.());
    if (estimate.ci && measure.bounded) estimate.ci = [Math.max(0, estimate.ci[0]), Math.min(1, estimate.ci[1])];
  }
  if (recipe.whole) estimate.n = all.select(recipe.whole).length;
  if (recipe.withoutN) Object.assign(estimate, { k: undefined, n: undefined });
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

/** Half away from zero, taking a value a hair under a tie for one. @type {(value: number, decimals: number) => number} */
function round(value, decimals) {
  const scaled = Math.abs(value) * 10 ** decimals;
  if (scaled >= 2 ** 52) return value;
  const up = scaled - Math.floor(scaled) >= 0.5 - Math.min(1e-12 * scaled, 1e-3);
  return (Math.sign(value) * (Math.floor(scaled) + Number(up))) / 10 ** decimals;
}

/** A figure's value or bound as data.json holds it. @type {(exact: number, figure: Figure) => number} */
function stored(exact, figure) {
  if (!figure.recipe) return exact;
  let decimals = figure.decimals ?? UNITS.get(figure.unit)?.decimals ?? 4;
  if (figure.decimals === undefined || round(exact, decimals) === 0) {
    while (exact !== 0 && decimals < 20 && Math.abs(round(exact * 10 ** decimals, 0)) < 10) decimals++;
  }
  return round(exact, decimals);
}

/**
 * @param {string} text
 * @param {number | null | undefined} exact
 * @param {string} [unit]
 */
function printsNumber(text, exact, unit = "count") {
  if (typeof exact !== "number") return text === "no value";
  const { scale = 1, prefix = "", suffix = "" } = UNITS.get(unit) ?? {};
  const [, sign, before, whole, decimals = "", after] = /^([-−+]?)(\$?)(\d{1,3}(?:,\d{3})*)(?:\.(\d+))?(\D*)$/.exec(text) ?? [];
  if (before !== prefix || after !== suffix) return false;
  const size = Number(`${whole.replaceAll(",", "")}.${decimals}`);
  return roundsTo(sign === "" || sign === "+" ? size : -size, exact * scale, decimals.length);
}

const hasShownPart = (/** @type {Figure} */ { value, k, ci, p, show = "" }) => value !== null && { fraction: k, ci, p }[show] !== undefined;

/**
 * Whether text is a fair printing of one part of a figure.
 * @param {string} text
 * @param {string} part
 * @param {Figure} figure
 * @returns {boolean}
 */
function prints(text, part, figure) {
  const { value, k, n, ci, p, unit } = figure;
  const pair = (/** @type {string} */ separator, /** @type {(number | undefined)[]} */ exact, /** @type {string} */ ofUnit) => {
    const halves = text.split(separator);
    return halves.length === 2 && halves.every((half, i) => printsNumber(half, exact[i], ofUnit));
  };
  switch (part) {
    case "display": {
      if (!figure.recipe) return text === normalSpace(figure.display);
      if (figure.show && (hasShownPart(figure) ? prints(text, figure.show, figure) : text === "no value")) return true;
      const [, first = text, fraction] = /^(.*) \((.*)\)$/.exec(text) ?? [];
      return printsNumber(first, value, unit) && (fraction === undefined || prints(fraction, "fraction", figure));
    }
    case "value":
      return printsNumber(text, value, unit) || (!figure.recipe && text === normalSpace(figure.display));
    case "size":
      return printsNumber(text, value === null ? null : Math.abs(value), unit);
    case "n":
      return printsNumber(text.replace(/^n ?= ?/, ""), n);
    case "fraction":
      return pair("/", [k, n], "count");
    case "ci":
      return ci !== undefined && pair(" to ", ci, unit);
    case "margin": {
      if (ci === undefined) return false;
      // It is rounded up, so it is the fair printing of a number half a digit higher.
      const digit = 10 ** -(/\.(\d+)/.exec(text)?.[1].length ?? 0) / (UNITS.get(unit)?.scale ?? 1);
      return printsNumber(text, Math.max(-ci[0], ci[1]) + digit / 2, unit);
    }
    case "p":
      return text === "<0.001" ? p !== undefined && p < 0.001 + 1e-12 : printsNumber(text, p);
    default:
      return false;
  }
}

/**
 * One part of a figure for a reader, to more digits than a page prints.
 * @param {string} part
 * @param {Figure} figure
 * @returns {string}
 */
function describePart(part, { value, k, n, ci, p, unit, recipe, display }) {
  const { scale = 1, prefix = "", suffix = "" } = UNITS.get(unit) ?? {};
  const inUnit = (/** @type {number | null} */ x) => (x === null ? "no value" : `${x < 0 ? "-" : ""}${prefix}${describe(Math.abs(x) * scale)}${suffix}`);
  const fraction = `${describe(k)}/${describe(n)}`;
  if (part === "display") return recipe ? inUnit(value) + (unit === "rate" && k !== undefined ? ` (${fraction})` : "") : display;
  return { n: describe(n), p: describe(p), fraction, ci: ci?.map(inUnit).join(" to ") ?? "no interval" }[part] ?? inUnit(value);
}

/** @param {unknown} value */
function describe(value) {
  return typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(10))) : String(value ?? "nothing");
}

const normalSpace = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();

// ---- The document ----

/** @typedef {{place: Place, unit: string, value: Value, n?: number, lo?: number, hi?: number, display?: string, claimed?: boolean}} Entry */

const placeKey = (/** @type {Place} */ { kind, id, series, label, row, column }) =>
  JSON.stringify([kind, id, series ?? "", label ?? "", row ?? 0, column ?? ""]);

const columnKey = (/** @type {Place} */ place) => placeKey({ ...place, row: 0 });

/**
 * @param {Study} study
 * @returns {Entry[]} every stat, point and cell that is not null
 */
function entriesOf({ stats, charts, tables }) {
  return [
    ...stats.map(({ id, ci, value, n, unit, display }) => ({ place: { kind: "stat", id }, value, n, unit, display, lo: ci?.[0], hi: ci?.[1] })),
    ...charts.flatMap(({ id, unit, series }) =>
      series.flatMap(({ name, points }) =>
        points.map(({ label, value, n, lo, hi }) => ({ place: { kind: "chart", id, series: name, label }, unit, value, n, lo, hi })),
      ),
    ),
    ...tables.flatMap(({ id, columns, rows }) =>
      rows.flatMap((row, i) =>
        columns
          .map(({ key, unit }) => ({ place: { kind: "table", id, row: i + 1, column: key }, unit, value: own(row, key) ?? null }))
          .filter((entry) => entry.value !== null),
      ),
    ),
  ];
}

/**
 * @param {Figure} figure as it should be
 * @param {Entry | undefined} entry
 * @param {Report} report
 */
function compareEntry(figure, entry, report) {
  const { value, n, ci, show, place } = figure;
  if (show) {
    if (entry ? !prints(String(entry.value), show, figure) : hasShownPart(figure)) report("data.json", describePart(show, figure), entry?.value);
    return;
  }
  if (!entry) {
    if (value !== null || place.kind === "stat") report("data.json", value ?? "no value", undefined);
    return;
  }
  const kept = value === null ? null : stored(value, figure);
  if (!same(entry.value, kept)) report("data.json: value", kept, entry.value);
  if (entry.unit !== figure.unit) report("data.json: unit", figure.unit, entry.unit);
  if (place.kind === "table") return;
  if (!same(entry.n, n)) report("data.json: n", n, entry.n);
  let [lo, hi] = ci?.map((bound) => stored(bound, figure)) ?? [];
  // A bound is moved to the value where rounding would carry the value past it.
  if (ci && value !== null && ci[0] <= value) lo = Math.min(lo, Number(kept));
  if (ci && value !== null && ci[1] >= value) hi = Math.max(hi, Number(kept));
  if (!same(entry.lo, lo)) report("data.json: lower bound", lo, entry.lo);
  if (!same(entry.hi, hi)) report("data.json: upper bound", hi, entry.hi);
  if (entry.display !== undefined && !prints(normalSpace(entry.display), "display", figure)) {
    report("data.json: display", describePart("display", figure), entry.display);
  }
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
  const cellOf = (/** @type {Row} */ row, /** @type {Table["columns"][0]} */ { key, unit }) => {
    const value = row[fields[key]];
    if (value === null || unit !== "text") return asNumber(value);
    const labelled = own(labels ?? {}, fields[key])?.find((label) => label.value === value);
    return labelled?.label ?? (typeof value === "number" ? withoutExponent(value) : String(value));
  };
  const left = groupBy(selected, (row) => JSON.stringify(columns.map((column) => cellOf(row, column))));
  table.rows.forEach((row, i) => {
    const cells = JSON.stringify(columns.map(({ key }) => own(row, key) ?? null));
    if (!left.get(cells)?.pop()) report(`data.json: row ${i + 1}`, "one of the published rows", cells);
  });
  if (table.rows.length !== selected.length) report("data.json: number of rows", selected.length, table.rows.length);
}

/** @param {number} value */
function withoutExponent(value) {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(value)) ?? [];
  if (!exponent) return String(value);
  const power = Number(exponent);
  return sign + (power < 0 ? `0.${"0".repeat(-power - 1)}${first}${rest}` : (first + rest).padEnd(power + 1, "0"));
}

// ---- The recount ----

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
    return (where, expected, found) => this.result.different.push({ figure, name, where, expected: describe(expected), found: describe(found) });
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
        this.result.notCheckable.push({ figure: "", name: path, reason: "A browser checks hashes only over https or on localhost." });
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
   * @returns {{truth: Figure, reason?: string}} what the figure should be, and why that is not all from the rows
   */
  recompute(figure, report) {
    const { recipe, provenance } = figure;
    const rows = recipe && this.sets.get(recipe.data);
    if (!recipe || !rows) {
      const published = this.evidence.data.some((set) => set.name === recipe?.data && set.rows);
      if (published) return { truth: figure, reason: "Its rows could not be read." };
      if (recipe ? provenance === "recomputed" : provenance !== "reported") {
        report("evidence.json: provenance", recipe ? "recomputed-from-withheld-rows" : "reported", provenance);
      }
      return { truth: figure, reason: recipe ? "Its rows are withheld." : "It is reported from a source, with no rows." };
    }
    let estimate;
    try {
      estimate = evaluate(recipe, rows);
    } catch (error) {
      report("rows", "rows that fit the recipe", messageOf(error));
      return { truth: figure };
    }
    const resampled = estimate.method === "bootstrap";
    if (resampled) Object.assign(estimate, { ci: figure.ci, p: figure.p });
    const { value, k, n, ci, se, p, method, rows: selected = 0, missing = 0 } = estimate;
    const size = Math.max(Math.abs(value ?? 0), ...(ci ?? []).map(Math.abs));
    /** @type {[string, unknown, unknown, number?][]} */
    const parts = [
      ["value", value, figure.value], ["k", k, figure.k], ["n", n, figure.n], ["method", method, figure.method],
      ["lower bound", ci?.[0], figure.ci?.[0], size], ["upper bound", ci?.[1], figure.ci?.[1], size],
      ["standard error", se ?? 0, figure.se ?? 0, size], ["p", p, figure.p],
      ["rows", selected, figure.rows ?? 0], ["missing", missing, figure.missing ?? 0],
    ];
    const wrong = parts.filter(([, expected, found, of]) => !same(expected, found, of));
    for (const [part, expected, found] of wrong) report(`evidence.json: ${part}`, expected, found);
    // Where the two agree the published bits go on, so that a tie is not rounded the other way.
    const truth = wrong.length ? { ...figure, value, k, n, ci, se, p } : figure;
    if (!wrong.length && !prints(figure.display, "display", truth)) report("evidence.json: display", describePart("display", truth), figure.display);
    return { truth, reason: resampled ? "Its interval and p come from a bootstrap, so only its value and n were recounted." : undefined };
  }

  /** @param {PageNumber[]} page */
  checkFigures(page) {
    const entries = entriesOf(this.study);
    const byPlace = groupBy(entries, (entry) => placeKey(entry.place));
    const printed = groupBy(page, (number) => number.figure);
    for (const figure of this.evidence.figures) {
      const before = this.result.different.length;
      const report = this.reporter(figure.id, figure.name);
      const { truth, reason } = this.recompute(figure, report);
      if (this.figures.has(figure.id)) report("evidence.json: id", "one figure with this id", "two");
      this.figures.set(figure.id, truth);

      const entry = byPlace.get(placeKey(figure.place))?.shift();
      if (entry) entry.claimed = true;
      compareEntry(truth, entry, report);
      const row = figure.headings && this.study.tables.find(({ id }) => id === figure.place.id)?.rows[Number(figure.place.row) - 1];
      for (const [key, heading] of Object.entries(figure.headings ?? {})) {
        if (row && own(row, key) !== heading) report(`data.json: its row's ${key}`, heading, own(row, key));
      }

      const distinct = groupBy(printed.get(figure.id) ?? [], ({ part, text }) => `${part} ${text}`);
      for (const [{ part, text }] of distinct.values()) {
        if (!prints(normalSpace(text), part, truth)) report(`the page: ${part}`, describePart(part, truth), text);
      }
      if (reason) this.result.notCheckable.push({ figure: figure.id, name: figure.name, reason });
      else if (this.result.different.length === before) this.result.matched++;
    }
    for (const [id, [{ text }]] of printed) {
      if (!this.figures.has(id)) this.reporter(id, id)("the page", "a figure in evidence.json", text);
    }
    this.checkUnclaimed(entries);
  }

  /** @param {Entry[]} entries */
  checkUnclaimed(entries) {
    const withFigures = new Set(this.evidence.figures.filter((figure) => figure.recipe).map((figure) => columnKey(figure.place)));
    const listed = new Set(
      this.evidence.listings?.flatMap(({ table, fields }) => Object.keys(fields).map((column) => columnKey({ kind: "table", id: table, column }))),
    );
    for (const { place, value, claimed } of entries) {
      const label = typeof value === "string" && !withFigures.has(columnKey(place));
      if (claimed || label || listed.has(columnKey(place))) continue;
      const name = [`${place.kind} ${place.id}`, place.series, place.label, place.row && `row ${place.row}`, place.column].filter(Boolean).join(", ");
      this.reporter("", name)("data.json", "a figure in evidence.json", value);
    }
  }

  /** @param {Listing} listing */
  checkListing(listing) {
    const name = `table ${listing.table}`;
    const rows = this.sets.get(listing.data);
    if (!rows) {
      this.result.notCheckable.push({ figure: "", name, reason: "Its rows are not available." });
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
    const claims = comparisons.filter((c) => (c.claim === "higher" || c.claim === "lower") && pOf(c) !== undefined);
    const adjusted = holm(claims.map((claim) => Number(pOf(claim))));
    for (const comparison of comparisons) {
      const report = this.reporter(comparison.figure, comparison.title);
      const recipe = this.figures.get(comparison.figure)?.recipe;
      const rows = recipe && this.sets.get(recipe.data);
      /** @type {[string, unknown, unknown, number?][]} */
      const parts = [["adjustedP", adjusted[claims.indexOf(comparison)], comparison.adjustedP]];
      try {
        if (!recipe) throw new Error("it has no figure");
        if (rows) parts.push(...comparisonParts(comparison, recipe, rows));
      } catch (error) {
        report("evidence.json: comparison", "a recipe that fits the rows", messageOf(error));
      }
      for (const [part, expected, found, size] of parts) {
        if (!same(expected, found, size)) report(`evidence.json: ${part}`, expected, found);
      }
      if (!isSupported(comparison, this.figures.get(comparison.figure)?.value ?? 0)) report("evidence.json: claim", "no support for it", comparison.claim);
    }
  }
}

/** @type {(comparison: Comparison, value: number) => boolean} */
function isSupported({ claim, adjustedP = 1, margin = 0, ci90 }, value) {
  if (claim === "equivalent") return ci90 !== undefined && -margin < ci90[0] && ci90[1] < margin;
  return claim === undefined || (adjustedP < 0.05 && Math.sign(value) === (claim === "higher" ? 1 : -1));
}

/**
 * @param {Comparison} comparison
 * @param {Recipe} recipe
 * @param {Rows} rows
 */
function comparisonParts(comparison, recipe, rows) {
  /** @type {[string, unknown, unknown, number?][]} */
  const parts = [];
  const [a, b] = [rows.select(recipe.where), rows.select(recipe.baseline)];
  if (recipe.test?.task) {
    const { differences, unpaired } = pairUp(recipe.measure, a, b, [recipe.test.task]);
    parts.push(["tasks", differences.length, comparison.tasks ?? 0], ["unpaired", unpaired, comparison.unpaired ?? 0]);
  }
  if (comparison.pairedBy) {
    const { differences } = pairUp(recipe.measure, a, b, comparison.pairedBy);
    const count = (/** @type {number} */ sign) => differences.filter((d) => Math.sign(d) === sign).length;
    parts.push(["lower", count(-1), comparison.lower], ["higher", count(1), comparison.higher], ["tied", count(0), comparison.tied]);
  }
  if (comparison.ci90) {
    const { ci, method } = evaluate({ ...recipe, measure: { ...recipe.measure, level: 0.9 } }, rows);
    if (method === "bootstrap") return parts;
    const size = Math.max(...comparison.ci90.map(Math.abs));
    parts.push(["ci90, lower bound", ci?.[0], comparison.ci90[0], size], ["ci90, upper bound", ci?.[1], comparison.ci90[1], size]);
  }
  return parts;
}

const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Recomputes every figure of one study, and compares it with evidence.json, data.json and the page.
 * The study holds when `different` and `files` are both empty.
 * @param {{load: Load, page?: PageNumber[]}} input
 * @returns {Promise<Result>}
 */
export async function recount({ load, page }) {
  let path = "evidence.json";
  const readJSON = async () => JSON.parse(new TextDecoder().decode(await load(path)));
  try {
    /** @type {Evidence} */
    const evidence = await readJSON();
    if (evidence.schema !== "recount-evidence@1") throw new Error(`its schema is ${evidence.schema}, not recount-evidence@1`);
    path = "data.json";
    const run = new Recount(evidence, (await readJSON()).study);
    path = "evidence.json or data.json";
    for (const set of evidence.data) await run.readRows(load, set);
    run.checkFigures(page ?? []);
    for (const listing of evidence.listings ?? []) run.checkListing(listing);
    run.checkComparisons();
    return run.result;
  } catch (error) {
    return { matched: 0, different: [], notCheckable: [], files: [{ path, problem: `It could not be read: ${messageOf(error)}` }] };
  }
}

// ---- Entry points ----

/** @param {MessageEvent<{base: string, page?: PageNumber[]}>} event */
async function answer({ data }) {
  /** @type {Load} */
  const load = async (path) => {
    const response = await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), data.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
  };
  postMessage(await recount({ load, page: data.page }));
}

/**
 * Reads the marked numbers from HTML as Recount writes it. In a browser the page reads them from the DOM.
 * @param {string} html
 * @returns {PageNumber[]}
 */
function numbersInHTML(html) {
  /** @type {Record<string, string>} */
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'" };
  return Array.from(html.matchAll(/<(\w+)( [^<>]*\bdata-part="(\w+)"[^<>]*)>(.*?)<\/\1>/gs), ([, , attributes, part, content]) => ({
    figure: /\bdata-figure="([^"]*)"/.exec(attributes)?.[1] ?? "",
    part,
    text: content.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, (entity) => entities[entity] ?? entity),
  })).filter((number) => number.figure);
}

/**
 * @param {string} name
 * @param {Result} result
 */
function summary(name, { matched, different, notCheckable, files }) {
  const lines = [`${name}: ${matched} matched, ${new Set(different.map((d) => d.figure || d.name)).size} different, ${notCheckable.length} not checkable`];
  for (const { path, problem } of files) lines.push(`  ${path}: ${problem}`);
  for (const d of different) lines.push(`  ${d.name}${d.figure && ` (${d.figure})`}: ${d.where} has ${d.found}; the recount gives ${d.expected}`);
  for (const [reason, all] of groupBy(notCheckable, (each) => each.reason)) lines.push(`  not checkable (${all.length}): ${reason}`);
  // A site's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

/** Does nothing where Node imports this file as a module. */
async function runUnderNode() {
  const [fs, { basename, join, resolve }, { fileURLToPath }] = await Promise.all([import("node:fs"), import("node:path"), import("node:url")]);
  const [, script, ...args] = process.argv;
  if (!script || !fs.existsSync(script) || fs.realpathSync(script) !== fs.realpathSync(fileURLToPath(import.meta.url))) return;

  const json = args.includes("--json");
  const [dir, ...extra] = args.filter((arg) => arg !== "--json");
  if (!dir || dir.startsWith("-") || extra.length) {
    console.error(`usage: node ${basename(script)} [--json] SITE-OR-STUDY-FOLDER`);
    process.exitCode = 2;
    return;
  }
  const benchmarks = join(dir, "benchmarks");
  const candidates = fs.existsSync(benchmarks) ? fs.readdirSync(benchmarks).sort().map((name) => join(benchmarks, name)) : [dir];
  const folders = candidates.filter((folder) => ["evidence.json", "data.json"].some((name) => fs.existsSync(join(folder, name))));
  if (folders.length === 0) {
    console.error(`${dir}: no study here. Give a site's folder, or one that has evidence.json, data.json and rows/.`);
    process.exitCode = 1;
    return;
  }
  /** @type {Map<string, Result>} */
  const results = new Map();
  for (const folder of folders) {
    const pages = ["index.html", "figures/index.html"].filter((name) => fs.existsSync(join(folder, name)));
    const page = pages.flatMap((name) => numbersInHTML(fs.readFileSync(join(folder, name), "utf8")));
    const result = await recount({ load: (path) => fs.promises.readFile(join(folder, path)), page });
    if (!pages.includes("index.html")) result.notCheckable.push({ figure: "", name: "index.html", reason: "The folder has no page to compare with." });
    results.set(basename(resolve(folder)), result);
    if (result.different.length || result.files.length) process.exitCode = 1;
  }
  const summaries = Array.from(results, ([name, result]) => summary(name, result));
  const limit = "The recount starts from the derived rows. It checks arithmetic, not grading.";
  console.log(json ? JSON.stringify(Object.fromEntries(results), null, 2) : [...summaries, limit].join("\n"));
}

if ("WorkerGlobalScope" in globalThis) addEventListener("message", answer);
else if (globalThis.process?.versions?.node) await runUnderNode();
