// What every chart has in Explore: a canvas that follows the page's width and theme, tooltips, and the keyboard.
import { element, readTheme } from "./page.js";
/** @import { Canvas, Instance, Plot, Target, Theme } from "./types.js" */

export const host = /** @type {{echarts: {init(element: HTMLElement): Instance}, recountExplore: object}} */ (
  /** @type {unknown} */ (window)
);

const HINT = "Point at a mark for its n and interval, or focus the plot and use the arrow keys.";

/**
 * @param {Target[]} targets
 * @param {Theme} theme
 */
function tooltip(targets, theme) {
  // It gives a node, because ECharts would set a string as HTML.
  const formatter = (/** @type {{seriesIndex: number, dataIndex: number}} */ { seriesIndex, dataIndex }) => {
    const target = targets.find((other) => other.seriesIndex === seriesIndex && other.dataIndex === dataIndex);
    if (!target) return "";
    const numbers = target.numbers.flatMap(({ value, details }) => [element("strong", "", value), details]);
    return element("div", "rc-tooltip", ...[...target.names, ...numbers].map((line) => element("div", "", line)));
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

/**
 * The target to which a key moves the cursor, if it is one that does.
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
export class Explorer {
  /** The index of the target that the keyboard is on. */
  cursor = -1;
  pendingFrame = 0;
  dark = matchMedia("screen and (prefers-color-scheme: dark)");
  resizes = new ResizeObserver(() => this.onResize());
  redraw = () => this.draw();

  /**
   * @param {HTMLElement} container
   * @param {Plot} plot
   */
  constructor(container, plot) {
    this.plot = plot;
    this.width = container.clientWidth;

    this.status = element("p", "rc-status", HINT);
    this.status.setAttribute("aria-live", "polite");
    this.frame = element("div", "rc-canvas");
    this.frame.tabIndex = 0;
    this.frame.setAttribute("role", "application");
    this.frame.setAttribute("aria-label", `${plot.title}. Arrow keys move between the marks.`);
    const bar = plot.controls(() => this.onChoice());
    const asides = (plot.asides ?? []).map((text) => element("p", "rc-aside", text));
    this.root = container.appendChild(element("div", "rc-explore", bar, this.frame, ...asides, this.status));

    // ECharts takes its size from the element.
    this.setHeight(this.canvas());
    this.instance = host.echarts.init(this.frame);

    this.frame.addEventListener("keydown", (event) => this.onKey(event));
    this.frame.addEventListener("blur", () => this.hideTooltip());
    this.resizes.observe(this.frame);
    this.dark.addEventListener("change", this.redraw);
    this.draw();
  }

  /** @returns {Canvas} */
  canvas() {
    return { width: this.width, theme: readTheme(this.root, this.plot.keys) };
  }

  /** @param {Canvas} canvas */
  setHeight(canvas) {
    this.frame.style.height = `${this.plot.height(canvas)}px`;
  }

  draw() {
    this.width = this.frame.clientWidth;
    const canvas = this.canvas();
    this.setHeight(canvas);
    this.instance.resize();
    const option = {
      ...this.plot.option(canvas),
      animation: false,
      textStyle: { fontFamily: canvas.theme.font },
      tooltip: tooltip(this.plot.targets(), canvas.theme),
    };
    this.instance.setOption(option, true);
  }

  onChoice() {
    this.cursor = -1;
    this.status.textContent = HINT;
    this.draw();
  }

  /** Drawing changes the height, so it waits for a frame rather than resize what is being observed. */
  onResize() {
    cancelAnimationFrame(this.pendingFrame);
    if (this.frame.clientWidth !== this.width) this.pendingFrame = requestAnimationFrame(this.redraw);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key === "Escape") this.hideTooltip();
    const targets = this.plot.targets();
    const cursor = moveCursor(event.key, this.cursor, targets.length - 1);
    if (cursor === undefined || targets.length === 0) return;

    event.preventDefault();
    this.cursor = cursor;
    this.pointAt(targets[cursor]);
  }

  /** @param {Target} target */
  pointAt({ seriesIndex, dataIndex, names, numbers }) {
    const words = [...names, ...numbers.flatMap(({ value, details }) => [value, details])];
    this.status.textContent = words.filter(Boolean).join(", ");
    this.instance.dispatchAction({ type: "showTip", seriesIndex, dataIndex });
    this.frame.querySelector(".rc-tooltip")?.scrollIntoView({ block: "nearest" });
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
