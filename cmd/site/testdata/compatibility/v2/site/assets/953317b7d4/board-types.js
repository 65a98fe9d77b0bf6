// What a leaderboard's scripts pass to each other, and what its page tells them.

/**
 * @typedef {import("./recount.js").Value} Value
 * @typedef {Map<string, Value[]>} Chosen the values that a reader chose, for each field that has any
 * @typedef {{value: Value, label: string, count: number}} Choice a value, with how many entrants or tasks have it
 */

/**
 * What the page says of a board. A field's `order` has the values that the author labelled.
 *
 * @typedef {import("./recount.js").Entrant} Entrant
 * @typedef {{field: string, title: string, order?: Value[], choices?: Choice[]}} Field
 *
 * @typedef {object} Board
 * @property {string} id
 * @property {string} noun
 * @property {Entrant[]} entrants a row's `data-entrant` is an index of these
 * @property {Field[]} [filters]
 * @property {Field[]} [breakdown]
 * @property {Record<string, string>} [polarity] by the key of each column whose best value is marked
 * @property {string} direction the polarity of the score
 * @property {{bytes: number, sha256: string}} [rows] absent where they are withheld
 */

/**
 * All that a reader has chosen, which is what the address holds.
 *
 * @typedef {{column: string, order: "ascending" | "descending"}} Sort
 * @typedef {{search: string, sort?: Sort, filters: Chosen, tasks: Chosen, pair?: [Value, Value]}} View
 */

/**
 * What the worker is asked, and what it answers. Its numbers come printed, and exact where they sort or are drawn.
 *
 * @typedef {Pick<View, "tasks" | "pair">} Question
 * @typedef {{selection?: Selection, comparison?: Comparison}} Answer
 * @typedef {{text: string, value?: number}} Cell
 * @typedef {{text: string, ci: [number, number]}} Interval
 * @typedef {{from: number, to: number, ticks: string[]}} Scale
 * @typedef {import("./recount.js").Standing} Standing
 * @typedef {Standing & {entrant: number, cells: Map<string, Cell>, interval?: Interval}} Line
 *
 * @typedef {object} Selection a board on the tasks that a reader chose
 * @property {Line[]} lines in the order of their ranks
 * @property {Scale} [scale] absent where no entrant has a score
 * @property {number} size how many tasks were chosen, or rows where the board has no tasks
 * @property {number} whole how many there are in all
 * @property {string} unit "task" or "row"
 * @property {number} common the chosen tasks that at least half of the entrants attempted
 *
 * @typedef {"a" | "b"} Side
 * @typedef {import("./recount.js").Row} Row
 * @typedef {{name: string, outcome: Side | "tie" | "only-a" | "only-b" | "unscored", scores: Record<Side, string>,
 *   rows: Row[]}} ComparedTask
 *
 * @typedef {object} Comparison two entrants
 * @property {Record<Side, string>} names
 * @property {Record<Side, string>} scores
 * @property {Side[]} unscored those that have no score, in which case there is no `gap`
 * @property {Side[]} unranked
 * @property {Gap} [gap]
 * @property {number} rivals how many others a ranked entrant is tested against
 * @property {number} level of the interval
 * @property {boolean} lowerIsBetter
 * @property {ComparedTask[]} tasks
 * @property {import("./rows.js").RowLayout} layout of the tasks' rows
 *
 * @typedef {Omit<import("./recount.js").Pair, "tasks"> & {printed: PrintedGap}} Gap
 * @typedef {{difference: string, interval?: string, p?: string, reach?: Record<Side, string>}} PrintedGap
 *   `reach` is the most by which each side could be the better, within the interval.
 */

export {};
