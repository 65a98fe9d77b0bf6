// The shapes of evidence.json, data.json and a result.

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
