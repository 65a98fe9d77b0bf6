// In the worker: prints a board's numbers as its published table does.
import { placesOfColumn, printCount, printInterval, printNumber } from "./recount.js";
/** @import { Cell } from "./board-types.js" */
/** @import { Estimate, Figure, Style } from "./recount.js" */

/**
 * A distance between two values of a unit, such as a standard error, is in points where they are in percent.
 * @param {string} unit
 */
export const unitOfDifference = (unit) => (unit === "rate" || unit === "change" ? "points" : unit);

/**
 * A number without its sign.
 * @type {(value: number, style: Style) => string}
 */
export const printSize = (value, style) => printNumber(Math.abs(value), style).replace("+", "");

/**
 * One precision for all the estimates of a column.
 * @type {(figure: Figure, estimates: Estimate[]) => Style}
 */
export function styleOfColumn({ unit, decimals, show }, estimates) {
  if (show !== "se") return { unit, places: placesOfColumn(estimates, { unit, decimals }) };

  const errors = estimates.map(({ se }) => ({ value: se ?? null }));
  const format = { unit: unitOfDifference(unit), decimals };
  return { unit: format.unit, places: placesOfColumn(errors, format) };
}

/** @type {(estimate: Estimate, show: string | undefined, style: Style) => Cell} */
export function cellOf({ value, k, n, ci, se }, show, style) {
  if (value === null) return { text: printNumber(value, style) };
  switch (show) {
    case "fraction":
      if (k === undefined || n === undefined) return { text: "" };
      return { value: n > 0 ? k / n : undefined, text: `${printCount(k)}/${printCount(n)}` };
    case "ci":
      return ci ? { value, text: printInterval(ci, style) } : { text: "no interval" };
    case "se":
      return se === undefined ? { text: "no standard error" } : { value: se, text: printSize(se, style) };
    default:
      return { value, text: printNumber(value, style) };
  }
}
