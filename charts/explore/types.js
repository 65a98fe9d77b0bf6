// The types that every sort of chart shares.

/**
 * @typedef {{name: string, colour: number, symbol: string}} Key a series as a legend has it
 * @typedef {{ink: string, muted: string, rule: string, paper: string, font: string, colours: string[],
 *   on: string[]}} Theme `colours` and `on` are, for each series, its colour and that of text on it
 * @typedef {{theme: Theme, width: number}} Canvas what a chart is drawn on
 *
 * @typedef {object} Target a mark that has a tooltip, and that the arrow keys stop at
 * @property {number} seriesIndex in the option for ECharts
 * @property {number} dataIndex
 * @property {string[]} names such as its category and series
 * @property {{value: string, details: string}[]} numbers
 *
 * @typedef {object} Plot one chart, with what the reader has chosen of it
 * @property {string} title
 * @property {Key[]} keys
 * @property {string[]} [asides] sentences to stand under the plot
 * @property {(onChange: () => void) => HTMLElement} controls
 * @property {(canvas: Canvas) => number} height
 * @property {(canvas: Canvas) => object} option for ECharts, less the tooltip
 * @property {() => Target[]} targets in reading order
 *
 * @typedef {{setOption(option: object, replace: boolean): void, resize(): void, dispose(): void,
 *   dispatchAction(action: object): void}} Instance
 */
