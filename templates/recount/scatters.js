// What a scatter should show: its points, which of them are on its frontier, and which can be drawn.
import { own } from "./common.js";
import { lead } from "./ranks.js";
import { boundsOf, levelOf, quantity } from "./wording.js";
/** @import { Recount } from "./run.js" */
/** @import { Format } from "./printed.js" */
/** @import { Figure, Plot, Value } from "./types.js" */
/** @import { Expected } from "./wording.js" */

export const AXES = /** @type {const} */ (["x", "y"]);

/**
 * A point's value on one axis. That of a date is its day in Unix seconds, and `date` has it as a page prints it.
 * @typedef {{exact: number | null, format: Format, figure?: Figure, date?: string}} Coordinate
 * @typedef {{name: string, series: string, x: Coordinate, y: Coordinate}} Located
 * @typedef {Located & {isOnFrontier: boolean, isDrawn: boolean}} ScatterPoint
 * @typedef {{plot: Plot, title: string, seriesNames: string[], points: ScatterPoint[]}} Scatter
 */

/** @type {(cell: Value, format: Format) => Coordinate} */
function dateCoordinate(cell, format) {
  const [date] = /^\d{4}-\d\d(-\d\d)?/.exec(String(cell)) ?? [];
  return { exact: date ? Date.parse(date) / 1000 : null, format, date };
}

/** @type {(run: Recount, plot: Plot, index: number, column: "x" | "y") => Coordinate} */
function coordinateOf(run, plot, index, column) {
  const { field, scale, decimals } = plot[column];
  const { columns, rows } = run.table(plot.id);
  const format = { unit: columns.find(({ key }) => key === column)?.unit ?? "", decimals };
  if (!field) {
    const figure = run.figureAt({ kind: "table", id: plot.id, row: index + 1, column });
    return { exact: figure?.value ?? null, format, figure };
  }
  const cell = own(rows[index], column) ?? null;
  if (scale === "date") return dateCoordinate(cell, format);
  return { exact: cell === null ? null : Number(cell), format };
}

/**
 * The points that no other beats on one axis while doing at least as well on the other.
 * @template {{x: {exact: number | null}, y: {exact: number | null}}} Point
 * @param {Point[]} points
 * @param {Record<"x" | "y", {polarity?: string}>} axes
 */
export function frontierOf(points, axes) {
  const whole = points.filter(({ x, y }) => x.exact !== null && y.exact !== null);
  /** @type {(a: Point, b: Point) => boolean} */
  const beats = (a, b) => {
    const [x, y] = AXES.map((key) => lead(Number(a[key].exact), Number(b[key].exact), axes[key].polarity ?? ""));
    return x >= 0 && y >= 0 && x + y > 0;
  };
  return whole.filter((point) => !whole.some((other) => beats(other, point)));
}

/** @type {(run: Recount, plot: Plot) => Scatter} */
export function scatterOf(run, plot) {
  const { title, rows } = run.table(plot.id);
  const located = rows.map((row, i) => ({
    name: String(own(row, plot.by ?? "")),
    series: plot.series ? String(row.series) : "",
    x: coordinateOf(run, plot, i, "x"),
    y: coordinateOf(run, plot, i, "y"),
  }));
  const frontier = new Set(frontierOf(located, plot));
  /** @type {(point: Located, key: "x" | "y") => boolean} */
  const fits = (point, key) => point[key].exact !== null && (plot[key].scale !== "log" || point[key].exact > 0);
  const points = located.map((point) => {
    return { ...point, isOnFrontier: frontier.has(point), isDrawn: AXES.every((key) => fits(point, key)) };
  });
  return { plot, title, seriesNames: [...new Set(points.map(({ series }) => series))], points };
}

/** @param {Recount} run */
export const scattersOf = (run) => run.plots("scatter").map((plot) => scatterOf(run, plot));

export const frontierCell = (/** @type {ScatterPoint} */ { isOnFrontier }) => (isOnFrontier ? "yes" : "no");

/**
 * "$0.12 n=30, 95% interval $0.10 to $0.14", which Explore has without the level.
 * @type {(coordinate: Coordinate, withLevel: boolean) => Expected[]}
 */
export function coordinateInWords({ exact, format, figure, date }, withLevel) {
  if (!figure) return [date ?? quantity(exact, format)];
  return [quantity(exact, figure), quantity(figure.n), withLevel && figure.ci ? levelOf(figure) : [], boundsOf(figure)];
}

/** @type {(scatter: Scatter, point: ScatterPoint) => boolean} */
export const isRinged = ({ plot }, { isOnFrontier }) => Boolean(plot.frontier) && isOnFrontier;

/** The levels of a scatter's intervals. */
export function levelsOf(/** @type {Scatter} */ { points }) {
  return AXES.flatMap((key) => points[0]?.[key].figure ?? []).flatMap(levelOf);
}
