// A scatter. Its options give each place as a share of an axis, so both of ECharts' axes run from 0 to 1.
import { checkbox, element, seriesControls } from "./page.js";
import { NAME_SIZE, sidesOfNames } from "./scatter-names.js";
/** @import { Canvas, Key, Plot, Target, Theme } from "./types.js" */

/**
 * @typedef {{text: string, n?: string, interval?: string, disputed?: boolean, at: number, from?: number,
 *   to?: number}} Coordinate
 * @typedef {{label: string, series: number, frontier?: boolean, highlight?: boolean, x: Coordinate,
 *   y: Coordinate}} Dot
 * @typedef {{label: string, reading: string, interval: string, ticks: {at: number, label: string}[]}} Side an axis
 * @typedef {{title: string, x: Side, y: Side, series: Key[], points: Dot[], steps?: number[][],
 *   asides?: string[]}} Scatter
 * @typedef {{dots: Dot[], intervals: boolean, names: boolean}} Choice what the reader has chosen to see
 */

// Lengths in pixels.
const SCATTER_HEIGHT = 540;
const SCATTER_MARGINS = { right: 12, top: 30, bottom: 50 };
const TICK_CHARACTER = 8;
const DOT = 11;
const RING = 17;
const DISC = 24;

const MOST_FOR_CLEAR_INTERVALS = 12;

/**
 * @param {{recount: Scatter}} options
 * @returns {Plot}
 */
export function scatterPlot({ recount: scatter }) {
  const { bar, shown } = seriesControls(scatter.series);
  const intervals = checkbox(true);
  const names = checkbox(true);
  if (scatter.points.some(({ x, y }) => x.interval || y.interval)) {
    bar.append(element("label", "", intervals, "Intervals"));
  }
  bar.append(element("label", "", names, "Names"));
  if (scatter.steps) bar.append(element("span", "rc-empty", "Ringed points are on the frontier"));

  const dots = () => scatter.points.filter((dot) => shown().includes(dot.series)).sort((a, b) => a.x.at - b.x.at);
  return {
    title: scatter.title,
    keys: scatter.series,
    asides: scatter.asides,
    controls(onChange) {
      bar.addEventListener("change", onChange);
      return bar;
    },
    height: () => SCATTER_HEIGHT,
    option: (canvas) => (
      scatterOption(scatter, { dots: dots(), intervals: intervals.checked, names: names.checked }, canvas)
    ),
    targets: () => dots().map((dot, index) => dotTarget(scatter, dot, index)),
  };
}

/**
 * @param {Scatter} scatter
 * @param {Dot} dot
 * @param {number} dataIndex
 * @returns {Target}
 */
function dotTarget(scatter, dot, dataIndex) {
  const number = (/** @type {Side} */ side, /** @type {Coordinate} */ { text, n, interval }) => ({
    value: `${side.label} ${text}`,
    details: [n, interval && `${side.interval} ${interval}`].filter(Boolean).join(", "),
  });
  return {
    seriesIndex: 0,
    dataIndex,
    names: [dot.label, scatter.series[dot.series].name, dot.frontier ? "On the frontier" : ""],
    numbers: [number(scatter.x, dot.x), number(scatter.y, dot.y)],
  };
}

/**
 * @param {Scatter} scatter
 * @param {Choice} choice
 * @param {Canvas} canvas
 */
function scatterOption(scatter, { dots, intervals, names }, { theme, width }) {
  const left = TICK_CHARACTER * (1 + Math.max(0, ...scatter.y.ticks.map((tick) => tick.label.length)));
  const { right, top, bottom } = SCATTER_MARGINS;
  const { steps = [] } = scatter;
  const area = { width: width - left - right, height: SCATTER_HEIGHT - top - bottom, font: theme.font, steps };
  const sides = names ? sidesOfNames(dots.map(namedDot), area) : [];

  const titleStyle = { color: theme.ink, fontSize: 13, width: area.width, overflow: "truncate" };
  return {
    grid: { left, ...SCATTER_MARGINS, outerBoundsMode: "none" },
    xAxis: { ...shareAxis(scatter.x, theme), nameLocation: "middle", nameGap: 30, nameTextStyle: titleStyle },
    yAxis: { ...shareAxis(scatter.y, theme), nameTextStyle: { ...titleStyle, align: "left" } },
    series: [
      dotSeries(scatter, dots, sides, theme),
      circleSeries(dots.filter((dot) => dot.highlight), DISC, { color: "rgb(230, 170, 0)", opacity: 0.35 }),
      circleSeries(dots.filter((dot) => dot.frontier), RING, { color: theme.paper, borderColor: theme.ink }),
      silentLine(steps, { color: theme.ink, width: 1.5, opacity: 0.6 }),
      ...(intervals ? crossSeries(scatter, dots, theme) : []),
    ],
  };
}

/** @param {Dot} dot */
function namedDot({ label, x, y, frontier, highlight }) {
  const size = Math.max(DOT, frontier ? RING : 0, highlight ? DISC : 0);
  const text = x.disputed || y.disputed ? `${label}‡` : label;
  return { text, x: x.at, y: y.at, radius: size / 2, bold: size > DOT };
}

/**
 * @param {Side} side
 * @param {Theme} theme
 */
function shareAxis({ label, reading, ticks }, theme) {
  const customValues = ticks.map((tick) => tick.at);
  const formatter = (/** @type {number} */ at) => ticks.find((tick) => tick.at === at)?.label ?? "";
  return {
    type: "value",
    min: 0,
    max: 1,
    name: `${label} ${reading}`,
    axisLine: { show: false },
    axisTick: { show: false, customValues },
    splitLine: { lineStyle: { color: theme.muted, opacity: 0.4, type: [1, 3] } },
    axisLabel: { color: theme.muted, hideOverlap: true, customValues, formatter },
  };
}

/**
 * @param {Scatter} scatter
 * @param {Dot[]} dots
 * @param {(string | undefined)[]} sides on which each has its name
 * @param {Theme} theme
 */
function dotSeries(scatter, dots, sides, theme) {
  const data = dots.map((dot, i) => {
    const { text, radius, bold } = namedDot(dot);
    return {
      value: [dot.x.at, dot.y.at],
      symbol: `path://${scatter.series[dot.series].symbol}`,
      itemStyle: { color: theme.colours[dot.series], opacity: 1 },
      label: {
        show: Boolean(sides[i]),
        position: sides[i],
        distance: radius - DOT / 2 + 3,
        color: bold ? theme.ink : theme.muted,
        fontWeight: bold ? 700 : 400,
        formatter: () => text,
      },
    };
  });
  const label = { fontSize: NAME_SIZE, textBorderColor: theme.paper, textBorderWidth: 3 };
  return { type: "scatter", symbolSize: DOT, symbolKeepAspect: true, z: 4, label, data };
}

/**
 * @param {Dot[]} dots
 * @param {number} symbolSize
 * @param {object} style
 */
function circleSeries(dots, symbolSize, style) {
  const data = dots.map(({ x, y }) => [x.at, y.at]);
  return { type: "scatter", silent: true, z: 3, symbolSize, itemStyle: { opacity: 1, ...style }, data };
}

/**
 * @param {(number | null)[][]} data in which a null leaves a gap
 * @param {object} lineStyle
 */
function silentLine(data, lineStyle) {
  return { type: "line", symbol: "none", silent: true, z: 2, lineStyle, data };
}

/**
 * The intervals, as one broken line for each series. They darken as the reader hides more of the points.
 * @param {Scatter} scatter
 * @param {Dot[]} dots
 * @param {Theme} theme
 */
function crossSeries(scatter, dots, theme) {
  const opacity = dots.length > MOST_FOR_CLEAR_INTERVALS ? 0.2 : 0.5;
  return scatter.series.map((_, series) => {
    const data = dots.filter((dot) => dot.series === series).flatMap(({ x, y }) => [
      ...[x.from, x.to, null].map((end) => [end ?? null, y.at]),
      ...[y.from, y.to, null].map((end) => [x.at, end ?? null]),
    ]);
    return silentLine(data, { color: theme.colours[series], width: 1.25, opacity });
  });
}
