// A line whose categories stand at their numbers, with the names of its series at their ends.
import { CHARACTER, fontWeight, KINDS, TALL, valueAxis } from "./category-frames.js";
/** @import { Kind, NumberLine, Scene } from "./category-types.js" */

// Lengths in pixels.
const AROUND_LINES = 90; // for the axes above and below the plot
const BEFORE_END_NAMES = 24;
const END_SYMBOL = 7;

const END_NAMES_SHARE = 0.4; // the most of the width that the names take

/**
 * @param {NumberLine} line
 * @returns {Kind}
 */
export function numberLineKind(line) {
  const { frame } = KINDS.line;
  return {
    ...KINDS.line,
    joinsGaps: true,
    frame: {
      ...frame,
      pair: (value, place) => (line.places[place] === null ? [null, null] : [line.places[place], value]),
      axes: (scene) => ({ xAxis: sharesAxes(scene, line), yAxis: valueAxis(scene, scene.options.yAxis[0]) }),
      grid: (scene) => ({ ...frame.grid(scene), right: BEFORE_END_NAMES + endNamesWidth(scene, line) }),
      height: () => line.height + AROUND_LINES,
    },
    extraSeries: (scene) => (endNamesWidth(scene, line) > 0 ? [endNames(scene, line)] : []),
  };
}

/**
 * The axis below, and the one that whiskers stand on, which a tall chart shows above. Both run over shares.
 * @param {Scene} scene
 * @param {NumberLine} line
 */
function sharesAxes({ theme }, { title, ticks, height }) {
  const customValues = ticks.map((tick) => tick.value);
  const formatter = (/** @type {number} */ share) => ticks.find((tick) => tick.value === share)?.label ?? "";
  const shares = {
    type: "value",
    min: 0,
    max: 1,
    axisLine: { show: false, onZero: false },
    axisTick: { customValues, lineStyle: { color: theme.muted } },
    splitLine: { show: false },
    axisLabel: { customValues, formatter, color: theme.muted, hideOverlap: true },
  };
  const titled = { name: title, nameLocation: "middle", nameGap: 26, nameTextStyle: { color: theme.muted } };
  return [{ ...shares, ...titled }, { ...shares, position: "top", show: height > TALL }];
}

/**
 * It is 0 where the names lack room. The checkboxes have them too.
 * @param {Scene} scene
 * @param {NumberLine} line
 */
function endNamesWidth({ chart, width }, { names }) {
  const widest = CHARACTER * Math.max(0, ...chart.series.map(({ name }) => name.length));
  return names.length > 0 && widest <= width * END_NAMES_SHARE ? widest : 0;
}

/**
 * Each name labels its series' symbol, just past the plot.
 * @param {Scene} scene
 * @param {NumberLine} line
 */
function endNames({ chart, view, theme }, { names }) {
  const [bottom, top] = [chart.ticks[0].value, chart.ticks[chart.ticks.length - 1].value];
  const data = view.shown.map((index) => {
    const { name, symbol, emphasis } = chart.series[index];
    return {
      value: [1, top - names[index] * (top - bottom)],
      symbol: `path://${symbol}`,
      itemStyle: { color: theme.colours[index], opacity: 1 },
      label: { formatter: () => name, ...fontWeight(emphasis === "stressed") },
    };
  });
  const label = { show: true, position: "right", color: theme.ink };
  const symbols = { symbolSize: END_SYMBOL, symbolOffset: [END_SYMBOL, 0] };
  return { type: "scatter", silent: true, clip: false, ...symbols, label, data };
}
