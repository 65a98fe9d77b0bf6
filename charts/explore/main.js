// Explore: a chart drawn by ECharts, with tooltips, series toggles and sorting.
// A classic script, so that it also loads from disk. It needs echarts.min.js and the JSON of charts.ExploreOptions.
import { categoryPlot } from "./categories.js";
import { Explorer, host } from "./explorer.js";
import { heatmapPlot } from "./heatmap.js";
import { scatterPlot } from "./scatter.js";
/** @import { Plot } from "./types.js" */

/** @type {Record<string, (options: any) => Plot>} by kind, the charts that are not a document's */
const PLOTS = { heatmap: heatmapPlot, scatter: scatterPlot };

/**
 * @param {HTMLElement} container must be displayed, so that it has a width
 * @param {{recount: {kind: string}}} options
 */
function mount(container, options) {
  const newPlot = PLOTS[options.recount.kind] ?? categoryPlot;
  const explorer = new Explorer(container, newPlot(options));
  return { dispose: () => explorer.dispose() };
}

host.recountExplore = { mount };
