// A line whose categories stand at their numbers, with the names of its series at their ends.
import { CHARACTER, KINDS, valueAxis } from "./category-frames.js";
/** @import { Kind, NumberLine, Scene } from "./category-types.js" */

// Lengths in pixels.
const NAME_LEADING = 14;
const NAME_DISTANCE = 14;

const NAMES_SHARE = 0.3; // the most of the width that the names take
const MOST_NAME_LINES = 20; // that the plot is high enough for

/**
 * @param {NumberLine} line
 * @returns {Kind}
 */
export function numberLineKind(line) {
  const { frame } = KINDS.line;
  return {
    ...KINDS.line,
    frame: {
      ...frame,
      pair: (value, place) => (line.places[place] === null ? [null, null] : [line.places[place], value]),
      axes: (scene) => ({ xAxis: sharesAxes(scene, line), yAxis: valueAxis(scene, scene.options.yAxis[0]) }),
      grid: (scene) => ({ ...frame.grid(scene), right: NAME_DISTANCE + namesWidth(scene) }),
    },
    markOptions: (scene, series) => ({ connectNulls: true, ...endName(scene, series) }),
  };
}

/**
 * The axis that is seen, and the hidden one that whiskers stand on. Both run over shares of the width.
 * @param {Scene} scene
 * @param {NumberLine} line
 */
function sharesAxes({ theme }, { title, ticks }) {
  const shares = { type: "value", min: 0, max: 1 };
  const customValues = ticks.map((tick) => tick.value);
  const formatter = (/** @type {number} */ share) => ticks.find((tick) => tick.value === share)?.label ?? "";
  const seen = {
    ...shares,
    name: title,
    nameLocation: "middle",
    nameGap: 26,
    nameTextStyle: { color: theme.muted },
    axisLine: { show: false, onZero: false },
    axisTick: { customValues, lineStyle: { color: theme.muted } },
    splitLine: { show: false },
    axisLabel: { customValues, formatter, color: theme.muted, hideOverlap: true },
  };
  return [seen, { ...shares, show: false }];
}

/**
 * It is 0 where the names lack room. The checkboxes have them too.
 * @param {Scene} scene
 */
function namesWidth({ chart, view, width }) {
  const widest = CHARACTER * Math.max(0, ...view.shown.map((series) => chart.series[series].name.length));
  const fit = chart.series.length > 1 && view.shown.length <= MOST_NAME_LINES && widest <= width * NAMES_SHARE;
  return fit ? widest : 0;
}

/**
 * @param {Scene} scene
 * @param {number} series
 */
function endName(scene, series) {
  const { name, emphasis } = scene.chart.series[series];
  const endLabel = {
    show: namesWidth(scene) > 0,
    formatter: () => name,
    distance: NAME_DISTANCE,
    lineHeight: NAME_LEADING,
    color: scene.theme.ink,
    fontWeight: emphasis === "stressed" ? 700 : 400,
  };
  return { endLabel, labelLayout: { moveOverlap: "shiftY" } };
}
