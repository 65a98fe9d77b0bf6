// A heat map that fits the width, whatever its columns. Its rows are a chart's categories, and its columns the series.
import { sortControl, stopsOf, stopTarget } from "./categories.js";
import { CHARACTER, fontWeight, stressedCategories, TALL } from "./category-frames.js";
import { element, svgElement } from "./page.js";
/** @import { Chart, Stop } from "./category-types.js" */
/** @import { Canvas, Plot } from "./types.js" */

/**
 * @typedef {object} Shades the legend
 * @property {string} caption
 * @property {{colour: number, from: number, to: number}[]} steps over shares of the bar
 * @property {{x: number, anchor: string, label: string}[]} ticks
 * @property {string} [gap] what a cell with no value is called, where there is one
 *
 * @typedef {Chart & {shades: Shades}} Heatmap
 * @typedef {{left: number, top: number, bottom: number, cell: number, upright: boolean}} Lattice the room for names
 *   around the cells, and the width of one
 */

// Lengths in pixels.
const CELL_HEIGHT = 22;
const WIDEST_CELL = 160;
const LEAST_PARTED_CELL = 6; // narrower ones have no gap between them
const LONGEST_UPRIGHT = 168;
const HATCH_PITCH = 7;
const NAME_MARGIN = 8;
const LEVEL_LEADING = 14;
const LEAST_WRAPPING_CELL = 80; // over a narrower one, a name that wraps would have its words broken
const TALLEST_MAP = 8000; // browsers limit a canvas's size

const ROW_NAMES_SHARE = 0.32; // the most of the width that the rows' names take

/**
 * @param {{recount: Heatmap}} options
 * @returns {Plot}
 */
export function heatmapPlot({ recount: chart }) {
  let order = [...chart.categories.keys()];
  const rowHeight = Math.min(CELL_HEIGHT, TALLEST_MAP / order.length);

  return {
    title: chart.title,
    keys: chart.shades.steps.map(({ colour }) => ({ colour, name: "", symbol: "" })),
    controls: (onChange) => {
      const sort = sortControl(chart);
      sort.label.addEventListener("change", () => {
        order = sort.order();
        onChange();
      });
      return element("div", "rc-controls", shadesLegend(chart.shades), order.length > 1 ? sort.label : "");
    },
    height: ({ width }) => {
      const { top, bottom } = latticeOf(chart, width);
      return top + order.length * rowHeight + bottom;
    },
    option: (canvas) => heatmapOption(chart, order, rowHeight, canvas),
    targets: () => cellsOf(chart, order).map((cell, dataIndex) => stopTarget(chart, cell, 0, dataIndex)),
  };
}

/**
 * @param {Heatmap} chart
 * @param {number[]} order
 */
function cellsOf(chart, order) {
  return stopsOf(chart, { shown: [...chart.series.keys()], order });
}

/**
 * Letters from U+2E80 on, as of Chinese, are about twice as wide as a digit.
 * @param {string} name
 */
const widthOfName = (name) => CHARACTER * name.replace(/[\u2e80-\u{10ffff}]/gu, "..").length;

/** @param {string[]} names */
const widthOfNames = (names) => Math.max(0, ...names.map(widthOfName));

/**
 * It cuts out the middle, because long names often differ only at one end. A tooltip has the whole name.
 * @param {string} name
 * @param {number} room
 */
function shortened(name, room) {
  const letters = [...name];
  const kept = Math.floor((letters.length * room) / widthOfName(name));
  if (kept >= letters.length) return name;
  const each = Math.max(1, Math.floor((kept - 1) / 2));
  return `${letters.slice(0, each).join("")}…${letters.slice(-each).join("")}`;
}

/**
 * @param {Heatmap} chart
 * @param {number} width
 * @returns {Lattice}
 */
function latticeOf({ categories, series }, width) {
  const left = Math.min(widthOfNames(categories), width * ROW_NAMES_SHARE) + NAME_MARGIN;
  const cell = Math.min(WIDEST_CELL, (width - left - NAME_MARGIN) / series.length);
  const columnNames = widthOfNames(series.map(({ name }) => name));
  const lines = Math.ceil(columnNames / cell);
  const upright = lines > (cell < LEAST_WRAPPING_CELL ? 1 : 2);
  const top = NAME_MARGIN + (upright ? Math.min(columnNames, LONGEST_UPRIGHT) : (lines + 1) * LEVEL_LEADING);
  const tall = categories.length * CELL_HEIGHT > TALL;
  return { left, top, bottom: tall ? top : 0, cell, upright };
}

/**
 * @param {Heatmap} chart
 * @param {number[]} order
 * @param {number} rowHeight
 * @param {Canvas} canvas
 */
function heatmapOption(chart, order, rowHeight, canvas) {
  const lattice = latticeOf(chart, canvas.width);
  const { left, top, bottom, cell } = lattice;
  const rectangles = { type: "scatter", symbol: "rect", symbolSize: [cell, rowHeight], progressive: 0 };
  const ground = { show: Boolean(chart.shades.gap), backgroundColor: hatching(canvas), borderWidth: 0 };
  return {
    ...heatmapAxes(chart, order, lattice, canvas),
    grid: { ...ground, left, top, bottom, width: cell * chart.series.length, outerBoundsMode: "none" },
    series: [{ ...rectangles, ...shadedCells(chart, cellsOf(chart, order), rectangles.symbolSize, canvas) }],
  };
}

/**
 * @param {Heatmap} chart
 * @param {number[]} order
 * @param {Lattice} lattice
 * @param {Canvas} canvas
 */
function heatmapAxes(chart, order, { left, bottom, cell, upright }, { theme }) {
  const axis = { type: "category", axisLine: { show: false }, axisTick: { show: false } };
  const label = { color: theme.ink, margin: NAME_MARGIN - 2, interval: 0, hideOverlap: true };
  const named = (/** @type {string} */ value, /** @type {boolean} */ bold) => ({ value, textStyle: fontWeight(bold) });
  const within = (/** @type {number} */ room) => ({ formatter: (/** @type {string} */ name) => shortened(name, room) });
  const columns = chart.series.map(({ name, emphasis }) => named(name, emphasis === "stressed"));
  const stressed = stressedCategories(chart);
  const rows = order.map((row) => named(chart.categories[row], stressed.has(row)));
  const level = { width: cell, overflow: "break", lineHeight: LEVEL_LEADING, hideOverlap: false };
  const columnsAxis = (/** @type {string} */ position, /** @type {object} */ turn) => {
    const turned = { ...within(LONGEST_UPRIGHT), ...turn, verticalAlign: "middle" };
    return { ...axis, position, data: columns, axisLabel: { ...label, ...(upright ? turned : level) } };
  };
  const below = { ...columnsAxis("bottom", { rotate: 90, align: "right" }), show: bottom > 0 };
  return {
    xAxis: [columnsAxis("top", { rotate: -90, align: "left" }), below],
    yAxis: { ...axis, inverse: true, data: rows, axisLabel: { ...label, ...within(left - NAME_MARGIN) } },
  };
}

/**
 * @param {Heatmap} chart
 * @param {Stop[]} cells
 * @param {number[]} size of each
 * @param {Canvas} canvas
 */
function shadedCells({ shades }, cells, [width, height], { theme }) {
  const data = cells.map(({ series, place, mark }) => {
    const step = shades.steps.findIndex(({ colour }) => colour === mark.colour);
    return {
      value: [series, place],
      itemStyle: { color: theme.colours[step], opacity: 1 },
      label: { color: theme.on[step], ...fontWeight(mark.highlight) },
    };
  });
  const label = {
    show: height >= LEVEL_LEADING && widthOfNames(cells.map(({ mark }) => mark.text)) <= width,
    formatter: (/** @type {{dataIndex: number}} */ { dataIndex }) => cells[dataIndex].mark.text,
  };
  return {
    data,
    label,
    itemStyle: { borderColor: theme.paper, borderWidth: width < LEAST_PARTED_CELL ? 0 : 1 },
    emphasis: { scale: false, itemStyle: { borderColor: theme.ink, borderWidth: 2 } },
  };
}

/**
 * It lies behind the cells, and so shows where there is none.
 * @param {Canvas} canvas
 */
function hatching({ theme }) {
  const image = Object.assign(element("canvas", ""), { width: HATCH_PITCH, height: HATCH_PITCH });
  const context = image.getContext("2d");
  if (context) {
    Object.assign(context, { strokeStyle: theme.muted, globalAlpha: 0.45 });
    context.stroke(new Path2D(`M0 ${HATCH_PITCH}L${HATCH_PITCH} 0`));
  }
  return { image, repeat: "repeat" };
}

/** @param {Shades} shades */
function shadesLegend({ caption, steps, ticks, gap }) {
  const percent = (/** @type {number} */ share) => `${100 * share}%`;
  const bar = steps.map(({ colour, from, to }) => {
    const box = { x: percent(from), width: percent(to - from), height: 12 };
    return svgElement("rect", { class: `rc-cell rc-c${colour}`, ...box });
  });
  const labels = ticks.map(({ x, anchor, label }) => {
    return svgElement("text", { class: "rc-tick", x, y: 26, "text-anchor": anchor || "start" }, label);
  });
  const svg = svgElement("svg", { height: 34, "aria-hidden": "true" }, ...bar, ...labels);
  const gapKey = gap ? element("span", "", element("i", "rc-none"), gap) : "";
  return element("div", "rc-scale", element("div", "", caption, svg), gapKey);
}
