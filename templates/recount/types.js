// The shapes of evidence.json, data.json and a result.

/**
 * @typedef {string | number | boolean | null} Value
 * @typedef {Record<string, Value>} Row
 * @typedef {Record<string, Value[]>} Filter
 * @typedef {[number, number]} Interval
 * @typedef {(path: string) => Promise<Uint8Array | ArrayBuffer>} Load gives a file by its path from the study's folder
 */

/**
 * The figures of evidence.json.
 *
 * @typedef {{kind: string, field?: string, of?: string, any?: string, per?: string, by?: string, top?: number,
 *   task?: string, k?: number, q?: number, cluster?: string, level: number, interval?: string, missing?: string,
 *   bounded?: boolean, weight?: string, range?: [number | null, number | null], macro?: string,
 *   upTo?: Record<string, number>, formula?: string, terms?: Record<string, Measure>}} Measure
 * @typedef {{data: string, where?: Filter, measure: Measure, baseline?: Filter, as?: string, test?: {task?: string},
 *   pairBy?: string[], whole?: Filter, withoutN?: boolean}} Recipe
 * @typedef {{value: number | null, k?: number, n?: number, ci?: Interval, se?: number, p?: number, method?: string,
 *   rows?: number, missing?: number}} Estimate
 * @typedef {{kind: string, id: string, series?: string, label?: string, row?: number, column?: string}} Place
 * @typedef {Estimate & {id: string, name: string, place: Place, provenance: string, recipe?: Recipe, unit: string,
 *   decimals?: number, places?: number, show?: string, display: string, headings?: Record<string, string>,
 *   account: string, notes?: string[], directional?: boolean, disputed?: string, disputedWith?: string[]}} Figure
 */

/**
 * The leaderboards of evidence.json.
 *
 * @typedef {{data: string, where?: Filter, by: string, task?: string, measure: Measure, polarity: string,
 *   coverage?: number, ranges?: boolean}} Ranking
 * @typedef {{value: Value, status: string, tasks?: number, rank?: number, rankBest?: number,
 *   rankWorst?: number}} Standing
 * @typedef {Standing & {name: string, filters?: Row}} Entrant
 * @typedef {{table: string, recipe: Ranking, provenance: string, noun: string, tasks?: number, entrants: Entrant[],
 *   phrases: Record<string, string>, fields?: Record<string, string>, links?: string[],
 *   polarity?: Record<string, string>, filters?: string[], breakdown?: string[],
 *   decimals?: Record<string, number>,
 *   reported?: {data: string, where?: Filter, value: string, scale: number}}} Leaderboard
 */

/**
 * The plots of evidence.json.
 *
 * @typedef {{label?: string, field?: string, scale?: string, polarity?: string, decimals?: number, upTo?: boolean,
 *   at?: Record<string, number>}} Axis
 * @typedef {{id: string, kind: string, subtitle?: string, note?: string, data?: string, where?: Filter, by?: string,
 *   series?: string, across?: string, x: Axis, y: Axis, frontier?: boolean}} Plot
 */

/**
 * The rest of evidence.json.
 *
 * @typedef {{path: string, bytes: number, sha256: string}} Download
 * @typedef {{kind: string, reason: string, removed: number, rows: number}} Step
 * @typedef {{name: string, count: number, columns: string[], rows?: {jsonl: Download, csv: Download}, steps: Step[],
 *   notes?: string[], recipe: {stack?: {fields: unknown[]}}}} DataSet
 * @typedef {{table: string, data: string, where?: Filter, fields: Record<string, string>,
 *   decimals?: Record<string, number>}} Listing
 * @typedef {Listing & {by: Record<string, string>, total?: boolean}} Copy
 * @typedef {{id: string, title: string, side: string, baseline: string, figure: string, tasks?: number,
 *   unpaired?: number, pairedBy?: string[], lower?: number, higher?: number, tied?: number, claim?: string,
 *   adjustedP?: number, studyP?: number, margin?: number, ci90?: Interval, outcome?: string, polarity?: string,
 *   better?: string, widened90?: Interval, verdict: string, taskFile?: Download}} Comparison
 * @typedef {{figure?: string, name: string, printed: string, recomputed?: string, status: string,
 *   reason?: string}} Claim
 * @typedef {{code: string, subject: string, message: string, advice?: string, details?: string[], figures?: string[],
 *   rows?: {file: string, line: number}[], acknowledged?: string}} Finding
 * @typedef {{title: string, status: string, detail?: string, unchecked?: string}} AuditCheck
 * @typedef {{file: string, path: string, shown: string}} Printing
 * @typedef {{name: string, old: string, new: string, part?: string, was?: Printing, became?: Printing}} Change
 * @typedef {{errata: number[], changes: Change[]}} SharedChanges
 * @typedef {{date: string, note: string, changes?: Change[]}} Erratum
 * @typedef {{date: string, joined: {field: string, names: string[]}[], moved?: number, corrected?: number,
 *   moves?: {title: string, sentences: string[]}[]}} Update
 * @typedef {{errata?: Erratum[], shared?: SharedChanges[], releases?: (Download & {date: string, number?: number})[],
 *   planned?: string[], withdrawn?: {claim: string, reason: string}[], updates?: Update[]}} Corrections
 * @typedef {Record<string, {value: Value, label: string}[]>} Labels
 * @typedef {{schema: string, study: string, data: DataSet[], figures: Figure[], listings?: Listing[], copies?: Copy[],
 *   comparisons: Comparison[], labels?: Labels, claims?: Claim[], findings?: Finding[], checks?: AuditCheck[],
 *   corrections?: Corrections, inNotes?: string[], leaderboards?: Leaderboard[], plots?: Plot[],
 *   totals?: string[], notice?: string}} Evidence
 */

/**
 * The files that fill a number's dialog. The accounts are in parts, in the order of their ids.
 *
 * @typedef {{firsts: string[], notice?: string, data: Pick<DataSet, "name" | "columns" | "rows">[],
 *   labels?: Labels}} PartsIndex `firsts` has the first id of each part
 * @typedef {{id: string, html: string, recipe?: Recipe}} PartLine
 */

/**
 * The `study` of data.json.
 *
 * @typedef {{key: string, label?: string, unit: string}} Column
 * @typedef {{id: string, title: string, columns: Column[], rows: Row[], note?: string}} Table
 * @typedef {{label: string, value: number, lo?: number, hi?: number, n?: number}} Point
 * @typedef {{id: string, label: string, value: number | null, unit: string, display: string, n?: number,
 *   ci?: Interval, note?: string}} Stat
 * @typedef {{id: string, title: string, subtitle?: string, note?: string, unit: string, whisker?: string,
 *   series: {name: string, points: Point[]}[]}} Chart
 * @typedef {{title: string, seoTitle?: string, description?: string, question?: string, answer?: string,
 *   method?: string[], caveats?: string[], hero?: {statIds: string[]}, related?: string[], stats: Stat[],
 *   charts: Chart[], tables: Table[]}} Study
 */

/**
 * @typedef {{figure: string, part: string, text: string}} PageNumber
 * @typedef {{id: string, name: string}} Subject what a difference is about: a figure, or else something with no id
 * @typedef {(where: string, expected: unknown, found: unknown) => void} Report
 * @typedef {{figure: string, name: string, where: string, expected: string, found: string, heldTo?: string}} Difference
 *   `expected` is what the recount gives, and `found` what is published at `where`. With `heldTo`, `expected` was taken
 *   from that page, which may be the one that is wrong.
 *
 * @typedef {object} Result
 * @property {"agrees" | "differs" | "could-not-run" | "nothing-recounted"} outcome
 * @property {number} matched figures that were recomputed, and are the same in every file that was read
 * @property {Difference[]} different
 * @property {{figure: string, name: string, reason: string}[]} notCheckable
 * @property {{path: string, problem: string, unread?: boolean}[]} files those that differ, or did not arrive whole
 * @property {string[]} read the files that were compared, by their paths from the study's folder
 * @property {{kind: string, what: string}[]} notCovered
 */
