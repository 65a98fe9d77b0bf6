// Explore: a chart drawn by ECharts, with tooltips, series toggles and sorting.
// A classic script, so that it also loads from disk. It needs echarts.min.js and the JSON of charts.ExploreOptions.
"use strict";

(() => {
  /**
   * @typedef {{category: number, value: number, lo?: number, hi?: number, text: string, n?: string,
   *   interval?: string, highlight?: boolean}} Mark
   * @typedef {{name: string, colour: number, symbol: string, marks: Mark[]}} Series
   * @typedef {{kind: string, title: string, polarity?: string, interval: string, band: number, categories: string[],
   *   ticks: {value: number, label: string, base?: boolean}[], series: Series[]}} Chart
   * @typedef {{xAxis: object[], yAxis: object[], series: object[] | null, recount: Chart}} Options
   *   `series` has two entries for each of the chart's: its marks, then its whiskers.
   * @typedef {{shown: number[], order: number[]}} View the series that are on, and the categories from first to last
   * @typedef {{ink: string, muted: string, rule: string, paper: string, font: string, colours: string[], on: string[]}} Theme
   * @typedef {{series: number, place: number, mark: Mark}} Stop a mark where the view has it
   * @typedef {{setOption(option: object, replace: boolean): void, resize(): void, dispose(): void,
   *   dispatchAction(action: object): void}} Instance
   */

  const host = /** @type {{echarts: {init(element: HTMLElement): Instance}, recountExplore: object}} */ (
    /** @type {unknown} */ (window)
  );
  const LANE = 22;
  const LEADING = 14;
  const TALLEST = 8000; // browsers limit a canvas's size
  const NARROW = 480;
  const LABEL_SHARE = 0.32;
  const CHARACTER = 8; // about the width of a digit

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
  function widestLabel(chart) {
    const context = element("canvas", "").getContext("2d");
    if (!context) return Infinity;
    context.font = "bold 15px sans-serif"; // larger than the labels, to allow for the page's own font
    return Math.max(0, ...chart.categories.map((label) => context.measureText(label).width));
  }

  const labelWidth = (/** @type {Chart} */ chart, /** @type {number} */ width) => Math.min(widestLabel(chart), width * LABEL_SHARE);

  /**
   * Categories in which the series has no value go last, whichever the direction.
   * @param {Chart} chart
   * @param {{series: number, direction: number}} sort
   */
  function sorted(chart, { series, direction }) {
    const values = new Map(chart.series[series]?.marks.map((mark) => [mark.category, mark.value]));
    return [...chart.categories.keys()].sort((a, b) => {
      const [first, second] = [values.get(a), values.get(b)];
      if (first === undefined || second === undefined) return Number(first === undefined) - Number(second === undefined);
      return direction * (first - second);
    });
  }

  /**
   * @param {Chart} chart
   * @param {View} view
   * @returns {Stop[]} in reading order
   */
  function stopsOf(chart, view) {
    const places = new Map(view.order.map((category, place) => [category, place]));
    return view.shown
      .flatMap((series) => chart.series[series].marks.map((mark) => ({ series, mark, place: places.get(mark.category) ?? 0 })))
      .sort((a, b) => a.place - b.place);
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

  /**
   * Lays the Go side's series out again for the view's order and choice of series.
   * @param {Options} options
   * @param {View} view
   * @param {Theme} theme
   * @param {Stop[]} stops
   * @param {number} width
   */
  function seriesOptions(options, view, theme, stops, width) {
    const { kind, band, ticks } = options.recount;
    const point = (/** @type {number | null} */ value, /** @type {number} */ place) => (kind === "line" ? [place, value] : [value, place]);
    const span = ticks[ticks.length - 1].value - ticks[0].value;
    const plotWidth = width - labelWidth(options.recount, width) - 36;
    return view.shown.flatMap((series, lane) => {
      const offset = kind === "line" ? 0 : ((lane + 0.5) / view.shown.length - 0.5) * band;
      const marks = new Map(stops.filter((stop) => stop.series === series).map((stop) => [stop.place, stop.mark]));
      const color = theme.colours[series];
      const data = view.order.map((_, place) => {
        const mark = marks.get(place);
        return {
          value: point(mark?.value ?? null, kind === "dot-range" ? place + offset : place),
          label: { fontWeight: mark?.highlight ? 700 : 400 },
        };
      });
      const drawn = {
        ...options.series?.[2 * series],
        data,
        itemStyle: { color, opacity: 1 },
        lineStyle: { color },
        showAllSymbol: true,
        barMaxWidth: kind === "stacked-bar" || view.shown.length === 1 ? 26 : undefined,
        clip: false,
        z: 3,
        label: {
          show: kind === "stacked-bar",
          color: theme.on[series],
          formatter: (/** @type {{dataIndex: number}} */ { dataIndex }) => {
            const mark = marks.get(dataIndex);
            const room = (Math.abs(mark?.value ?? 0) / span) * plotWidth;
            return mark && room > CHARACTER * (mark.text.length + 0.5) ? mark.text : "";
          },
        },
      };
      const bars = kind.endsWith("bar");
      const whiskers = {
        ...options.series?.[2 * series + 1],
        data: [...marks].flatMap(([place, { lo, hi }]) =>
          lo === undefined || hi === undefined || kind === "stacked-bar" ? [] : [lo, hi, null].map((end) => point(end, place + offset)),
        ),
        lineStyle: bars
          ? { color: theme.ink, width: 1.5, shadowColor: theme.paper, shadowOffsetY: 1.5 } // the edge shows on a dark bar
          : { color, width: 1.5, opacity: kind === "line" ? 0.4 : 1 },
        silent: true,
        z: bars ? 4 : 2,
      };
      return [drawn, whiskers];
    });
  }

  /**
   * Values stand past the end of each mark's whisker, on a series of unseen points.
   * @param {Chart} chart
   * @param {View} view
   * @param {Theme} theme
   * @param {Stop[]} stops
   */
  function valueLabels(chart, view, theme, stops) {
    const floor = chart.kind === "dot-range" ? -Infinity : 0;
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
      data: stops.map(({ series, place, mark }) => ({
        value: [
          Math.max(floor, mark.value, mark.hi ?? mark.value),
          place + ((view.shown.indexOf(series) + 0.5) / view.shown.length - 0.5) * chart.band,
        ],
        label: { fontWeight: mark.highlight ? 700 : 400 },
      })),
    };
  }

  /**
   * @param {Options} options
   * @param {View} view
   * @param {Theme} theme
   * @param {number} width
   */
  function axes(options, view, theme, width) {
    const chart = options.recount;
    const upright = chart.kind === "line";
    const [[values], [categories, hidden]] = upright ? [options.yAxis, options.xAxis] : [options.xAxis, options.yAxis];
    const step = chart.ticks[1].value - chart.ticks[0].value;
    const valueAxis = {
      ...values,
      interval: step,
      axisLine: { show: false },
      axisTick: { show: false },
      splitLine: { lineStyle: { color: theme.rule } },
      axisLabel: {
        color: theme.muted,
        hideOverlap: true,
        formatter: (/** @type {number} */ value) => chart.ticks[Math.round((value - chart.ticks[0].value) / step)]?.label ?? "",
      },
    };
    const highlighted = new Set(chart.series.flatMap((series) => series.marks.filter((mark) => mark.highlight).map((mark) => mark.category)));
    const besideRows = {
      interval: 0,
      margin: 12,
      fontSize: width < NARROW ? 12 : 13,
      width: labelWidth(chart, width),
      overflow: "break",
      lineHeight: LEADING,
    };
    const categoryAxis = {
      ...categories,
      data: view.order.map((category) => ({
        value: chart.categories[category],
        textStyle: { fontWeight: highlighted.has(category) ? 700 : 400 },
      })),
      axisTick: { show: false },
      splitLine: { show: chart.kind === "dot-range" && view.shown.length > 1, interval: 0, lineStyle: { color: theme.rule } },
      axisLine: { show: chart.ticks.some((tick) => tick.base), lineStyle: { color: theme.muted } },
      axisLabel: upright
        ? { color: theme.ink, width: 100, overflow: "truncate", hideOverlap: true }
        : { ...besideRows, color: theme.ink },
    };
    return upright ? { xAxis: [categoryAxis, hidden], yAxis: valueAxis } : { xAxis: valueAxis, yAxis: [categoryAxis, hidden] };
  }

  /**
   * @param {Options} options
   * @param {View} view
   * @param {Theme} theme
   * @param {number} width
   */
  function echartsOption(options, view, theme, width) {
    const chart = options.recount;
    const stops = stopsOf(chart, view);
    const labelled = chart.kind !== "line" && chart.kind !== "stacked-bar" && height(chart, view, width) < TALLEST;
    const longest = labelled ? Math.max(0, ...stops.map((stop) => stop.mark.text.length)) : 0;
    return {
      ...axes(options, view, theme, width),
      series: [...seriesOptions(options, view, theme, stops, width), ...(labelled ? [valueLabels(chart, view, theme, stops)] : [])],
      animation: false,
      textStyle: { fontFamily: theme.font },
      grid:
        chart.kind === "line"
          ? { left: 4, right: 8, top: 8, bottom: 4 }
          : { left: labelWidth(chart, width) + 16, right: 20 + CHARACTER * longest, top: 8, bottom: 28, outerBoundsMode: "none" },
      tooltip: {
        confine: true,
        transitionDuration: 0,
        backgroundColor: theme.paper,
        borderColor: theme.muted,
        textStyle: { color: theme.ink, fontSize: 13, fontFamily: theme.font },
        // A node, because ECharts would set a string as HTML.
        formatter: (/** @type {{seriesIndex: number, dataIndex: number}} */ { seriesIndex, dataIndex }) => {
          const stop = stops.find(({ series, place }) => series === view.shown[seriesIndex / 2] && place === dataIndex);
          if (!stop) return "";
          const [category, series, value, details] = words(chart, stop);
          const lines = [category, series, element("strong", "", value), details];
          return element("div", "rc-tooltip", ...lines.map((line) => element("div", "", line)));
        },
      },
    };
  }

  /**
   * @param {Chart} chart
   * @param {View} view
   * @param {number} width
   */
  function height(chart, view, width) {
    if (chart.kind === "line") return 340;
    const lanes = chart.kind === "stacked-bar" ? 1 : Math.max(1, view.shown.length);
    const lines = Math.ceil(widestLabel(chart) / Math.max(1, labelWidth(chart, width))) + 1;
    return Math.min(TALLEST, 40 + chart.categories.length * (Math.max(lanes * LANE, lines * LEADING - 4) + 10));
  }

  /**
   * @param {Chart} chart
   * @param {(view: View) => void} onChange
   */
  function controls(chart, onChange) {
    const bar = element("div", "rc-controls");
    const boxes = chart.series.map((series) => {
      const box = Object.assign(element("input", ""), { type: "checkbox", checked: true });
      if (chart.series.length > 1) bar.append(element("label", `rc-c${series.colour}`, box, icon(series), series.name));
      return box;
    });
    if (chart.polarity) bar.append(element("span", "rc-empty", chart.polarity === "lower" ? "Lower is better" : "Higher is better"));

    const sorts = [{ label: "As published", series: -1, direction: 0 }];
    chart.series.forEach(({ name }, series) => {
      const of = chart.series.length > 1 ? `: ${name}` : "";
      sorts.push({ label: `Highest first${of}`, series, direction: -1 }, { label: `Lowest first${of}`, series, direction: 1 });
    });
    const select = element("select", "", ...sorts.map((sort) => element("option", "", sort.label)));
    // The order of a line's categories is its meaning.
    if (chart.kind !== "line" && chart.categories.length > 1) bar.append(element("label", "rc-sort", "Sort", select));

    bar.addEventListener("change", () =>
      onChange({ shown: [...boxes.keys()].filter((i) => boxes[i].checked), order: sorted(chart, sorts[select.selectedIndex]) }),
    );
    return bar;
  }

  /**
   * @param {HTMLElement} container must be displayed, so that it has a width
   * @param {Options} options
   */
  function mount(container, options) {
    const chart = options.recount;
    /** @type {View} */
    let view = { shown: [...chart.series.keys()], order: [...chart.categories.keys()] };
    let cursor = -1;
    let width = container.clientWidth;

    const hint = "Point at a mark for its n and interval, or focus the plot and use the arrow keys.";
    const status = element("p", "rc-status", hint);
    status.setAttribute("aria-live", "polite");
    const plot = element("div", "rc-canvas");
    plot.tabIndex = 0;
    plot.setAttribute("role", "application");
    plot.setAttribute("aria-label", `${chart.title}. Arrow keys move between the marks.`);
    const bar = controls(chart, (changed) => {
      view = changed;
      cursor = -1;
      status.textContent = hint;
      draw();
    });
    const root = container.appendChild(element("div", "rc-explore", bar, plot, status));
    plot.style.height = `${height(chart, view, width)}px`;
    const instance = host.echarts.init(plot);

    function draw() {
      width = plot.clientWidth;
      plot.style.height = `${height(chart, view, width)}px`;
      instance.resize();
      instance.setOption(echartsOption(options, view, readTheme(root, chart), width), true);
    }

    plot.addEventListener("keydown", (event) => {
      if (event.key === "Escape") instance.dispatchAction({ type: "hideTip" });
      const stops = stopsOf(chart, view);
      /** @type {Record<string, number | undefined>} */
      const moves = { ArrowDown: cursor + 1, ArrowRight: cursor + 1, ArrowUp: cursor - 1, ArrowLeft: cursor - 1, Home: 0, End: stops.length };
      const next = moves[event.key];
      if (next === undefined || stops.length === 0) return;
      event.preventDefault();
      cursor = Math.max(0, Math.min(stops.length - 1, next));
      const stop = stops[cursor];
      status.textContent = words(chart, stop).filter(Boolean).join(", ");
      instance.dispatchAction({ type: "showTip", seriesIndex: 2 * view.shown.indexOf(stop.series), dataIndex: stop.place });
      plot.querySelector(".rc-tooltip")?.scrollIntoView({ block: "nearest" });
    });
    plot.addEventListener("blur", () => instance.dispatchAction({ type: "hideTip" }));

    // Drawing changes the height, so it waits for a frame rather than resize what is being observed.
    let frame = 0;
    const resizes = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      if (plot.clientWidth !== width) frame = requestAnimationFrame(draw);
    });
    resizes.observe(plot);
    const dark = matchMedia("screen and (prefers-color-scheme: dark)");
    dark.addEventListener("change", draw);
    draw();

    return {
      dispose() {
        cancelAnimationFrame(frame);
        resizes.disconnect();
        dark.removeEventListener("change", draw);
        instance.dispose();
        root.remove();
      },
    };
  }

  host.recountExplore = { mount };
})();
