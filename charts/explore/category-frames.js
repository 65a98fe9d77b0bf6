// How each kind of a document's chart lays its categories and values on the screen.
/** @import { Chart, Frame, Kind, Scene } from "./category-types.js" */

// Lengths in pixels.
const LANE = 22;
const LEADING = 14;
export const CHARACTER = 8; // about the width of a digit
const NARROW = 480;
const TALLEST = 8000; // browsers limit a canvas's size
export const TALL = 480; // a higher chart has its axis at the top too
const AXIS_HEIGHT = 28;
const COLUMNS_HEIGHT = 340;
export const AFTER_LABELS = 16;
export const AFTER_PLOT = 20;

const LABEL_SHARE = 0.32; // the most of the width that labels beside the plot take

// ---- Kinds ----

/** @type {Frame} categories run down, and values across */
const ROWS = {
  pair: (value, place) => [value, place],
  offset: laneOffset,
  axes: rowAxes,
  grid: rowGrid,
  height: rowsHeight,
};

/** @type {Frame} categories run across, and values upwards */
const COLUMNS = {
  pair: (value, place) => [place, value],
  offset: () => 0,
  axes: columnAxes,
  grid: () => ({ left: 4, right: 8, top: 8, bottom: 4 }),
  height: () => COLUMNS_HEIGHT,
};

/** @type {Record<string, Kind>} every kind of chart, by its name in kinds.go */
export const KINDS = {
  "dot-range": { frame: ROWS, whiskerStyle: solidWhisker, valuesPast: -Infinity, offsetMarks: true, ruled: true },
  "bar": { frame: ROWS, whiskerStyle: whiskerOverBar, valuesPast: 0 },
  "grouped-bar": { frame: ROWS, whiskerStyle: whiskerOverBar, valuesPast: 0 },
  "stacked-bar": { frame: ROWS, whiskerStyle: whiskerOverBar, stacked: true },
  "line": { frame: COLUMNS, whiskerStyle: faintWhisker, ordered: true },
};

/** @type {Kind["whiskerStyle"]} */
function solidWhisker(_, color) {
  return { lineStyle: { color, width: 1.5, opacity: 1 }, z: 2 };
}

/** @type {Kind["whiskerStyle"]} */
function faintWhisker(_, color) {
  return { lineStyle: { color, width: 1.5, opacity: 0.4 }, z: 2 };
}

/** @type {Kind["whiskerStyle"]} */
function whiskerOverBar(theme) {
  // The shadow is an edge that shows on a dark bar.
  return { lineStyle: { color: theme.ink, width: 1.5, shadowColor: theme.paper, shadowOffsetY: 1.5 }, z: 4 };
}

// ---- Frames ----

/** @type {Frame["offset"]} */
function laneOffset({ chart, view }, series) {
  const middleOfLane = (view.shown.indexOf(series) + 0.5) / view.shown.length;
  return (middleOfLane - 0.5) * chart.band;
}

/** @param {Scene} scene */
export function labelWidth({ widestLabel, width }) {
  return Math.min(widestLabel, width * LABEL_SHARE);
}

/** @type {Frame["height"]} */
function rowsHeight(scene) {
  const { chart, kind, view, widestLabel } = scene;
  const lanes = kind.stacked ? 1 : Math.max(1, view.shown.length);
  const labelLines = Math.ceil(widestLabel / Math.max(1, labelWidth(scene))) + 1;
  const rowHeight = Math.max(lanes * LANE, labelLines * LEADING - 4) + 10;
  return Math.min(TALLEST, 40 + chart.categories.length * rowHeight);
}

/** @type {Frame["grid"]} */
function rowGrid(scene) {
  const printed = printsValuesPast(scene) ? scene.stops : [];
  const longest = Math.max(0, ...printed.map(({ mark }) => mark.text.length));
  return {
    left: labelWidth(scene) + AFTER_LABELS,
    right: AFTER_PLOT + CHARACTER * longest,
    top: rowsHeight(scene) > TALL ? AXIS_HEIGHT : 8,
    bottom: AXIS_HEIGHT,
    outerBoundsMode: "none",
  };
}

/** @type {Frame["axes"]} */
function rowAxes(scene) {
  const [values] = scene.options.xAxis;
  const [categories, hidden] = scene.options.yAxis;
  const labelStyle = {
    interval: 0,
    margin: 12,
    fontSize: scene.width < NARROW ? 12 : 13,
    width: labelWidth(scene),
    overflow: "break",
    lineHeight: LEADING,
  };
  const below = valueAxis(scene, values);
  const above = { ...below, position: "top", splitLine: { show: false }, show: rowsHeight(scene) > TALL };
  return { xAxis: [below, above], yAxis: [categoryAxis(scene, categories, labelStyle), hidden] };
}

/** @type {Frame["axes"]} */
function columnAxes(scene) {
  const [categories, hidden] = scene.options.xAxis;
  const [values] = scene.options.yAxis;
  const labelStyle = { width: 100, overflow: "truncate", hideOverlap: true };
  return { xAxis: [categoryAxis(scene, categories, labelStyle), hidden], yAxis: valueAxis(scene, values) };
}

/**
 * @param {Scene} scene
 * @param {object} given the Go side's axis
 */
export function valueAxis({ chart: { ticks }, theme }, given) {
  const step = ticks[1].value - ticks[0].value;
  const formatter = (/** @type {number} */ value) => {
    const index = Math.round((value - ticks[0].value) / step);
    return ticks[index]?.label ?? "";
  };
  return {
    ...given,
    interval: step,
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: theme.rule } },
    axisLabel: { color: theme.muted, hideOverlap: true, formatter },
  };
}

/**
 * @param {Scene} scene
 * @param {object} given the Go side's axis
 * @param {object} labelStyle
 */
function categoryAxis({ chart, kind, view, theme }, given, labelStyle) {
  const highlighted = stressedCategories(chart);
  const ruled = Boolean(kind.ruled) && view.shown.length > 1;
  return {
    ...given,
    data: view.order.map((category) => ({
      value: chart.categories[category],
      textStyle: fontWeight(highlighted.has(category)),
    })),
    axisTick: { show: false },
    splitLine: { show: ruled, interval: 0, lineStyle: { color: theme.rule } },
    axisLine: { show: chart.ticks.some((tick) => tick.base), lineStyle: { color: theme.muted } },
    axisLabel: { ...labelStyle, color: theme.ink },
  };
}

/**
 * Those that are highlighted themselves, and not for the sake of a series.
 * @param {Chart} chart
 */
export function stressedCategories({ series }) {
  const marks = series.filter(({ emphasis }) => emphasis !== "stressed").flatMap((each) => each.marks);
  const stressed = marks.some((mark) => mark.faded) ? [] : marks.filter((mark) => mark.highlight);
  return new Set(stressed.map((mark) => mark.category));
}

export const fontWeight = (/** @type {boolean | undefined} */ highlighted) => ({ fontWeight: highlighted ? 700 : 400 });

/**
 * In a chart that is squeezed to the tallest canvas, values would overlap.
 * @param {Scene} scene
 */
export function printsValuesPast(scene) {
  return scene.kind.valuesPast !== undefined && scene.kind.frame.height(scene) < TALLEST;
}
