// Explore: a chart drawn by ECharts, with tooltips, series toggles and sorting.
// A classic script, so that it also loads from disk. It needs echarts.min.js and the JSON of charts.ExploreOptions.
"use strict";

(() => {
  /**
   * @typedef {{category: number, value: number, lo?: number, hi?: number, text: string, n?: string,
   *   interval?: string, highlight?: boolean}} Mark
   * @typedef {{name: string, colour: number, symbol: string, marks: Mark[]}} Series
   * @typedef {{margin: number, interval: [number, number], caption: string}} Equivalence of the first category
   * @typedef {{kind: string, title: string, polarity?: string, interval: string, band: number, categories: string[],
   *   ticks: {value: number, label: string, base?: boolean}[], series: Series[], equivalence?: Equivalence}} Chart
   * @typedef {{xAxis: object[], yAxis: object[], series: object[] | null, recount: Chart}} Options
   *   `series` has two entries for each of the chart's: its marks, then its whiskers.
   * @typedef {{shown: number[], order: number[]}} View the series that are on, and the categories from first to last
   * @typedef {{ink: string, muted: string, rule: string, paper: string, font: string, colours: string[],
   *   on: string[]}} Theme `colours` and `on` are, for each series, its colour and that of text on it
   * @typedef {{series: number, place: number, mark: Mark}} Stop a mark where the view has it
   * @typedef {{setOption(option: object, replace: boolean): void, resize(): void, dispose(): void,
   *   dispatchAction(action: object): void}} Instance
   *
   * @typedef {object} Scene all that one drawing depends on
   * @property {Options} options
   * @property {Chart} chart
   * @property {Kind} kind
   * @property {View} view
   * @property {Stop[]} stops in reading order
   * @property {Theme} theme
   * @property {number} width
   * @property {number} widestLabel of a category, on one line
   *
   * @typedef {object} Frame how the categories and values lie on the screen
   * @property {(value: number | null, place: number) => (number | null)[]} pair the x and y of a value at a place
   * @property {(scene: Scene, series: number) => number} offset of a series from the middle of a category
   * @property {(scene: Scene) => object} axes
   * @property {(scene: Scene) => object} grid the margins around the plot
   * @property {(scene: Scene) => number} height
   *
   * @typedef {object} Kind
   * @property {Frame} frame
   * @property {(theme: Theme, color: string) => {lineStyle: object, z: number}} whiskerStyle
   * @property {boolean} [stacked] the series share one bar, which has their values on it and no whiskers
   * @property {boolean} [offsetMarks] ECharts does not set these marks side by side by itself
   * @property {boolean} [ruled] lines part the categories, where there are several series
   * @property {boolean} [ordered] the order of the categories is the chart's meaning, so they cannot be sorted
   * @property {number} [valuesPast] values are printed past their marks, and never below this on the axis
   */

  const host = /** @type {{echarts: {init(element: HTMLElement): Instance}, recountExplore: object}} */ (
    /** @type {unknown} */ (window)
  );

  // Lengths in pixels.
  const LANE = 22;
  const LEADING = 14;
  const THICKEST_BAR = 26;
  const CHARACTER = 8; // about the width of a digit
  const NARROW = 480;
  const TALLEST = 8000; // browsers limit a canvas's size
  const COLUMNS_HEIGHT = 340;
  const AFTER_LABELS = 16;
  const AFTER_PLOT = 20;

  const LABEL_SHARE = 0.32; // the most of the width that labels beside the plot take
  const HINT = "Point at a mark for its n and interval, or focus the plot and use the arrow keys.";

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
  const KINDS = {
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
  function labelWidth({ widestLabel, width }) {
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
      top: 8,
      bottom: 28,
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
    return { xAxis: valueAxis(scene, values), yAxis: [categoryAxis(scene, categories, labelStyle), hidden] };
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
  function valueAxis({ chart: { ticks }, theme }, given) {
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
    const marks = chart.series.flatMap((series) => series.marks);
    const highlighted = new Set(marks.filter((mark) => mark.highlight).map((mark) => mark.category));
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

  // ---- Series ----

  const fontWeight = (/** @type {boolean | undefined} */ highlighted) => ({ fontWeight: highlighted ? 700 : 400 });

  /**
   * Lays the Go side's two series for one of the chart's out again, for the view's order and choice of series.
   * @param {Scene} scene
   * @param {number} series
   */
  function marksAndWhiskers(scene, series) {
    const stops = scene.stops.filter((stop) => stop.series === series);
    const marks = new Map(stops.map((stop) => [stop.place, stop.mark]));
    return [markSeries(scene, series, marks), whiskerSeries(scene, series, marks)];
  }

  /**
   * @param {Scene} scene
   * @param {number} series
   * @param {Map<number, Mark>} marks by place
   */
  function markSeries(scene, series, marks) {
    const { options, kind, view, theme } = scene;
    const offset = kind.offsetMarks ? kind.frame.offset(scene, series) : 0;
    const color = theme.colours[series];
    const oneBarToARow = kind.stacked || view.shown.length === 1;
    return {
      ...options.series?.[2 * series],
      data: view.order.map((_, place) => {
        const mark = marks.get(place);
        return { value: kind.frame.pair(mark?.value ?? null, place + offset), label: fontWeight(mark?.highlight) };
      }),
      itemStyle: { color, opacity: 1 },
      lineStyle: { color },
      showAllSymbol: true,
      barMaxWidth: oneBarToARow ? THICKEST_BAR : undefined,
      clip: false,
      z: 3,
      label: {
        show: Boolean(kind.stacked),
        color: theme.on[series],
        formatter: (/** @type {{dataIndex: number}} */ { dataIndex }) => textOnSegment(scene, marks.get(dataIndex)),
      },
    };
  }

  /**
   * A value is printed on its segment only where it fits.
   * @param {Scene} scene
   * @param {Mark | undefined} mark
   */
  function textOnSegment(scene, mark) {
    if (!mark) return "";
    const { ticks } = scene.chart;
    const span = ticks[ticks.length - 1].value - ticks[0].value;
    const plotWidth = scene.width - labelWidth(scene) - (AFTER_LABELS + AFTER_PLOT);
    const room = (Math.abs(mark.value) / span) * plotWidth;
    return room > CHARACTER * (mark.text.length + 0.5) ? mark.text : "";
  }

  /**
   * @param {Scene} scene
   * @param {number} series
   * @param {Map<number, Mark>} marks by place
   */
  function whiskerSeries(scene, series, marks) {
    const { options, kind, theme } = scene;
    const offset = kind.frame.offset(scene, series);
    const data = [];
    for (const [place, { lo, hi }] of marks) {
      if (lo === undefined || hi === undefined || kind.stacked) continue;
      // The null leaves a gap before the next interval.
      for (const end of [lo, hi, null]) data.push(kind.frame.pair(end, place + offset));
    }
    return {
      ...options.series?.[2 * series + 1],
      ...kind.whiskerStyle(theme, theme.colours[series]),
      data,
      silent: true,
    };
  }

  /**
   * In a chart that is squeezed to the tallest canvas, values would overlap.
   * @param {Scene} scene
   */
  function printsValuesPast(scene) {
    return scene.kind.valuesPast !== undefined && scene.kind.frame.height(scene) < TALLEST;
  }

  /**
   * Values stand past the end of each mark's whisker, on a series of unseen points.
   * @param {Scene} scene
   */
  function valueSeries(scene) {
    const { chart, kind, stops, theme } = scene;
    const { frame, valuesPast = -Infinity } = kind;
    return {
      type: "scatter",
      yAxisIndex: 1,
      silent: true,
      clip: false,
      symbolSize: 6,
      itemStyle: { color: "transparent", opacity: 1 },
      label: {
        show: true,
        position: "right",
        color: theme.ink,
        textBorderColor: theme.paper,
        textBorderWidth: 3,
        formatter: (/** @type {{dataIndex: number}} */ { dataIndex }) => stops[dataIndex].mark.text,
      },
      data: stops.map(({ series, place, mark }) => {
        const margin = mark.category === 0 ? chart.equivalence?.margin : undefined;
        const end = Math.max(valuesPast, mark.value, mark.hi ?? mark.value, margin ?? mark.value);
        return { value: frame.pair(end, place + frame.offset(scene, series)), label: fontWeight(mark.highlight) };
      }),
    };
  }

  /**
   * The two ends of the margin, and the interval that must lie between them.
   * @param {Scene} scene
   * @param {Equivalence} equivalence
   */
  function equivalenceSeries({ view, theme }, { margin, interval }) {
    const line = (/** @type {object} */ lineStyle, /** @type {number[][]} */ data) => (
      { type: "line", yAxisIndex: 1, symbol: "none", silent: true, clip: false, z: 2, lineStyle, data }
    );
    const dashed = { color: theme.ink, width: 1.5, type: [4, 3] };
    const place = view.order.indexOf(0);
    return [
      ...[-margin, margin].map((end) => line(dashed, [[end, -0.5], [end, view.order.length - 0.5]])),
      line({ color: theme.colours[0], width: 5 }, interval.map((end) => [end, place])),
    ];
  }

  // ---- The whole drawing ----

  /**
   * @param {Chart} chart
   * @param {View} view
   * @returns {Stop[]} in reading order
   */
  function stopsOf(chart, view) {
    const places = new Map(view.order.map((category, place) => [category, place]));
    const stops = [];
    for (const series of view.shown) {
      for (const mark of chart.series[series].marks) {
        stops.push({ series, mark, place: places.get(mark.category) ?? 0 });
      }
    }
    return stops.sort((a, b) => a.place - b.place);
  }


  /**
   * @param {Chart} chart
   * @param {Stop} stop
   * @returns {[string, string, string, string]} category, series, value, and the n and interval
   */
  function words(chart, { series, mark }) {
    const details = [mark.n, mark.interval && `${chart.interval} ${mark.interval}`].filter(Boolean).join(", ");
    return [chart.categories[mark.category], chart.series[series].name, mark.text, details];
  }
  /** @param {Scene} scene */
  function tooltip({ chart, view, stops, theme }) {
    // It gives a node, because ECharts would set a string as HTML.
    const formatter = (/** @type {{seriesIndex: number, dataIndex: number}} */ { seriesIndex, dataIndex }) => {
      const stop = stops.find(({ series, place }) => series === view.shown[seriesIndex / 2] && place === dataIndex);
      if (!stop) return "";
      const [category, series, value, details] = words(chart, stop);
      const lines = [category, series, element("strong", "", value), details];
      return element("div", "rc-tooltip", ...lines.map((line) => element("div", "", line)));
    };
    return {
      confine: true,
      transitionDuration: 0,
      backgroundColor: theme.paper,
      borderColor: theme.muted,
      textStyle: { color: theme.ink, fontSize: 13, fontFamily: theme.font },
      formatter,
    };
  }

  /** @param {Scene} scene */
  function echartsOption(scene) {
    const { chart, kind, view, theme } = scene;
    /** @type {object[]} */
    const series = view.shown.flatMap((index) => marksAndWhiskers(scene, index));
    if (printsValuesPast(scene)) series.push(valueSeries(scene));
    if (chart.equivalence) series.push(...equivalenceSeries(scene, chart.equivalence));
    return {
      ...kind.frame.axes(scene),
      series,
      animation: false,
      textStyle: { fontFamily: theme.font },
      grid: kind.frame.grid(scene),
      tooltip: tooltip(scene),
    };
  }

  // ---- The page ----

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {...(Node | string)} children
   */
  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children);
    return node;
  }

  /** @param {Series} series */
  function icon(series) {
    const namespace = "http://www.w3.org/2000/svg";
    const svg = document.createElementNS(namespace, "svg");
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    svg.setAttribute("class", "rc-icon");
    svg.setAttribute("viewBox", "-7 -7 14 14");
    svg.setAttribute("aria-hidden", "true");
    path.setAttribute("class", "rc-fill");
    path.setAttribute("d", series.symbol);
    return svg;
  }

  /**
   * A canvas cannot use CSS variables, so their present values are read from the page.
   * @param {HTMLElement} root
   * @param {Chart} chart
   * @returns {Theme}
   */
  function readTheme(root, chart) {
    const probe = root.appendChild(element("span", ""));
    const colour = (/** @type {string} */ name, className = "") => {
      probe.className = className;
      probe.style.color = `var(--rc-${name})`;
      return getComputedStyle(probe).color;
    };
    const theme = {
      ink: colour("ink"),
      muted: colour("muted"),
      rule: colour("rule"),
      paper: colour("paper"),
      font: getComputedStyle(root).fontFamily,
      colours: chart.series.map((series) => colour("colour", `rc-c${series.colour}`)),
      on: chart.series.map((series) => colour("on", `rc-c${series.colour}`)),
    };
    probe.remove();
    return theme;
  }

  /** @param {Chart} chart */
  function measureWidestLabel(chart) {
    const context = element("canvas", "").getContext("2d");
    if (!context) return Infinity;
    context.font = "bold 15px sans-serif"; // larger than the labels, to allow for the page's own font
    return Math.max(0, ...chart.categories.map((label) => context.measureText(label).width));
  }

  /** @typedef {{label: string, series?: number, direction: number}} Sort */

  /**
   * @param {Chart} chart
   * @returns {Sort[]}
   */
  function sortsOf(chart) {
    /** @type {Sort[]} */
    const sorts = [{ label: "As published", direction: 0 }];
    for (const [series, { name }] of chart.series.entries()) {
      const which = chart.series.length > 1 ? `: ${name}` : "";
      sorts.push({ label: `Highest first${which}`, series, direction: -1 });
      sorts.push({ label: `Lowest first${which}`, series, direction: 1 });
    }
    return sorts;
  }

  /**
   * Categories in which the series has no value go last, whichever the direction.
   * @param {Chart} chart
   * @param {Sort} sort
   */
  function sortedCategories(chart, { series, direction }) {
    const published = [...chart.categories.keys()];
    if (series === undefined) return published;

    const values = new Map(chart.series[series].marks.map((mark) => [mark.category, mark.value]));
    const withValue = published.filter((category) => values.has(category));
    const withoutValue = published.filter((category) => !values.has(category));
    withValue.sort((a, b) => direction * (Number(values.get(a)) - Number(values.get(b))));
    return [...withValue, ...withoutValue];
  }

  /**
   * @param {Chart} chart
   * @param {Kind} kind
   * @param {(view: View) => void} onChange
   */
  function controls(chart, kind, onChange) {
    const bar = element("div", "rc-controls");
    const boxes = chart.series.map(() => Object.assign(element("input", ""), { type: "checkbox", checked: true }));
    if (chart.series.length > 1) {
      for (const [i, series] of chart.series.entries()) {
        bar.append(element("label", `rc-c${series.colour}`, boxes[i], icon(series), series.name));
      }
    }

    if (chart.polarity) {
      bar.append(element("span", "rc-empty", chart.polarity === "lower" ? "Lower is better" : "Higher is better"));
    }

    if (chart.equivalence) bar.append(element("span", "rc-empty", chart.equivalence.caption));

    const sorts = sortsOf(chart);
    const select = element("select", "", ...sorts.map((sort) => element("option", "", sort.label)));
    if (!kind.ordered && chart.categories.length > 1) bar.append(element("label", "rc-sort", "Sort", select));

    bar.addEventListener("change", () => {
      const shown = [...boxes.keys()].filter((i) => boxes[i].checked);
      onChange({ shown, order: sortedCategories(chart, sorts[select.selectedIndex]) });
    });
    return bar;
  }

  /**
   * The stop to which a key moves the cursor, if it is one that does.
   * @param {string} key
   * @param {number} cursor
   * @param {number} last
   */
  function moveCursor(key, cursor, last) {
    const next = Math.min(last, cursor + 1);
    const previous = Math.max(0, cursor - 1);
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowDown: next, ArrowRight: next, ArrowUp: previous, ArrowLeft: previous, Home: 0, End: last };
    return moves[key];
  }

  /** One chart in Explore, from when it is mounted until it is disposed of. */
  class Explorer {
    /** The index of the stop that the keyboard is on. */
    cursor = -1;
    pendingFrame = 0;
    dark = matchMedia("screen and (prefers-color-scheme: dark)");
    resizes = new ResizeObserver(() => this.onResize());
    redraw = () => this.draw();

    /**
     * @param {HTMLElement} container
     * @param {Options} options
     */
    constructor(container, options) {
      const chart = options.recount;
      this.options = options;
      this.chart = chart;
      this.kind = KINDS[chart.kind];
      this.widestLabel = measureWidestLabel(chart);
      this.width = container.clientWidth;
      /** @type {View} */
      this.view = { shown: [...chart.series.keys()], order: [...chart.categories.keys()] };

      this.status = element("p", "rc-status", HINT);
      this.status.setAttribute("aria-live", "polite");
      this.plot = element("div", "rc-canvas");
      this.plot.tabIndex = 0;
      this.plot.setAttribute("role", "application");
      this.plot.setAttribute("aria-label", `${chart.title}. Arrow keys move between the marks.`);
      const bar = controls(chart, this.kind, (view) => this.show(view));
      this.root = container.appendChild(element("div", "rc-explore", bar, this.plot, this.status));

      // ECharts takes its size from the element.
      this.setHeight(this.scene());
      this.instance = host.echarts.init(this.plot);

      this.plot.addEventListener("keydown", (event) => this.onKey(event));
      this.plot.addEventListener("blur", () => this.hideTooltip());
      this.resizes.observe(this.plot);
      this.dark.addEventListener("change", this.redraw);
      this.draw();
    }

    /** @returns {Scene} */
    scene() {
      const { options, chart, kind, view, width, widestLabel } = this;
      const theme = readTheme(this.root, chart);
      return { options, chart, kind, view, width, widestLabel, theme, stops: stopsOf(chart, view) };
    }

    /** @param {Scene} scene */
    setHeight(scene) {
      this.plot.style.height = `${this.kind.frame.height(scene)}px`;
    }

    draw() {
      this.width = this.plot.clientWidth;
      const scene = this.scene();
      this.setHeight(scene);
      this.instance.resize();
      this.instance.setOption(echartsOption(scene), true);
    }

    /** @param {View} view */
    show(view) {
      this.view = view;
      this.cursor = -1;
      this.status.textContent = HINT;
      this.draw();
    }

    /** Drawing changes the height, so it waits for a frame rather than resize what is being observed. */
    onResize() {
      cancelAnimationFrame(this.pendingFrame);
      if (this.plot.clientWidth !== this.width) this.pendingFrame = requestAnimationFrame(this.redraw);
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      if (event.key === "Escape") this.hideTooltip();
      const stops = stopsOf(this.chart, this.view);
      const cursor = moveCursor(event.key, this.cursor, stops.length - 1);
      if (cursor === undefined || stops.length === 0) return;

      event.preventDefault();
      this.cursor = cursor;
      this.pointAt(stops[cursor]);
    }

    /** @param {Stop} stop */
    pointAt(stop) {
      this.status.textContent = words(this.chart, stop).filter(Boolean).join(", ");
      const seriesIndex = 2 * this.view.shown.indexOf(stop.series);
      this.instance.dispatchAction({ type: "showTip", seriesIndex, dataIndex: stop.place });
      this.plot.querySelector(".rc-tooltip")?.scrollIntoView({ block: "nearest" });
    }

    hideTooltip() {
      this.instance.dispatchAction({ type: "hideTip" });
    }

    dispose() {
      cancelAnimationFrame(this.pendingFrame);
      this.resizes.disconnect();
      this.dark.removeEventListener("change", this.redraw);
      this.instance.dispose();
      this.root.remove();
    }
  }

  /**
   * @param {HTMLElement} container must be displayed, so that it has a width
   * @param {Options} options
   */
  function mount(container, options) {
    const explorer = new Explorer(container, options);
    return { dispose: () => explorer.dispose() };
  }

  host.recountExplore = { mount };
})();
