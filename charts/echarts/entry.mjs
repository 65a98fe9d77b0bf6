// The parts of ECharts that explore.js uses. The canvas renderer, because the SVG one writes style attributes.
import { BarChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent, TooltipComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";

use([BarChart, LineChart, ScatterChart, GridSimpleComponent, TooltipComponent, CanvasRenderer]);
globalThis.echarts = { init };
