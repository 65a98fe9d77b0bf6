// Which side of its point each name of a scatter takes. The reader's width and font are known here, and hiding a
// series makes room for more names.
import { element } from "./page.js";

/**
 * @typedef {{text: string, x: number, y: number, radius: number, bold: boolean}} Named x and y are shares of the area
 * @typedef {{width: number, height: number, font: string, steps: number[][]}} Area with the corners of its frontier
 * @typedef {{x: number, y: number, across: number, down: number}} Box its centre, and how far it reaches from there
 */

export const NAME_SIZE = 11; // pixels
const NAME_PADDING = 2;
const NAME_CLEARANCE = 5; // from other points, along the way that leads from a name to its own

/** ECharts' positions of a label, from the best to the worst, with the direction of each. */
const SIDES = { right: [1, 0], left: [-1, 0], top: [0, -1], bottom: [0, 1] };

/** @type {(a: Box, b: Box) => boolean} */
const boxesMeet = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;

/** @type {(box: Box, area: Area) => boolean} */
const isInside = ({ x, y, across, down }, { width, height }) => (
  x >= across && x + across <= width && y >= down && y + down <= height
);

/**
 * @param {Named} point
 * @param {Area} area
 */
function measureName({ text, bold }, { font }) {
  const context = element("canvas", "").getContext("2d");
  if (!context) return Infinity;
  context.font = `${bold ? 700 : 400} ${NAME_SIZE}px ${font}`;
  return context.measureText(text).width;
}

/**
 * The level parts of the frontier's line, which a name would hide.
 * @param {Area} area
 * @returns {Box[]}
 */
function levelSteps({ steps, width, height }) {
  return steps.slice(1).flatMap(([x, y], before) => {
    const [fromX, fromY] = steps[before];
    const across = (Math.abs(x - fromX) / 2) * width;
    return y === fromY ? [{ x: ((x + fromX) / 2) * width, y: (1 - y) * height, across, down: 0 }] : [];
  });
}

/**
 * Those with the largest marks choose first. A name that is clear of points and names on no side has none.
 * @param {Named[]} points
 * @param {Area} area
 * @returns {(string | undefined)[]}
 */
export function sidesOfNames(points, area) {
  /** @type {Box[]} the points, and then the steps and the names */
  const taken = points.map(({ x, y, radius }) => (
    { x: x * area.width, y: (1 - y) * area.height, across: radius, down: radius }
  ));
  taken.push(...levelSteps(area));

  const sides = [];
  for (const i of [...points.keys()].sort((a, b) => points[b].radius - points[a].radius)) {
    const across = measureName(points[i], area) / 2 + NAME_PADDING;
    const down = NAME_SIZE / 2 + NAME_PADDING;
    const away = points[i].radius + 1;
    const others = taken.filter((_, other) => other !== i);
    const spots = Object.entries(SIDES).map(([side, [right, below]]) => ({
      side,
      x: taken[i].x + right * (away + across),
      y: taken[i].y + below * (away + down),
      across: across + Math.abs(right) * NAME_CLEARANCE,
      down: down + Math.abs(below) * NAME_CLEARANCE,
    }));
    const free = spots.find((spot) => isInside(spot, area) && !others.some((box) => boxesMeet(spot, box)));
    if (free) taken.push({ ...free, across, down });
    sides[i] = free?.side;
  }
  return sides;
}
