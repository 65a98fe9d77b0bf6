// Prints numbers as a study's pages do, for a page that works out some of its own.
import { round, significant, styleOf } from "./printed.js";
/** @import { Interval } from "./types.js" */

/**
 * A figure is one. `places` fixes the digits after the point as they are shown, and `signed` puts + before a gain.
 * @typedef {{unit: string, decimals?: number, n?: number, places?: number, signed?: boolean}} Style
 */

const UNITS_WITHOUT_END_ZEROS = ["count", "tokens", "ms", "points"];
const SIGNED_UNITS = ["change", "points"];

/** A rate of more rows than this is shown to a tenth of a percent. */
const FEW_ROWS = 100;

/** A rate under 1 gains up to this many places, so as not to read 100%. */
const MOST_RATE_PLACES = 10;

/** @type {(value: number, style: Style) => number} */
function placesFor(value, { unit, decimals, n = 0 }) {
  const { scale, shown } = styleOf(unit);
  if (decimals !== undefined) {
    const kept = round(value, decimals) === 0 ? significant(value, decimals) : decimals;
    return Math.max(0, kept - Math.log10(scale));
  }
  if (unit === "rate" && n > FEW_ROWS) return significant(value * scale, 1);
  if (unit === "usd" && value !== 0 && Math.abs(round(value, 3)) < 1) return significant(value, 3);
  return significant(value * scale, shown);
}

/** @type {(value: number, style: Style) => boolean} */
function dropsEndZeros(value, { unit, decimals, places, n = 0 }) {
  if (decimals !== undefined || places !== undefined) return false;
  if (unit === "rate") return n <= FEW_ROWS || value === 0 || value === 1;
  return UNITS_WITHOUT_END_ZEROS.includes(unit);
}

/** @type {(value: number | null, style: Style) => string} */
export function printNumber(value, style) {
  if (value === null) return "no value";
  const { scale, prefix, suffix } = styleOf(style.unit);
  let places = style.places ?? placesFor(value, style);
  const isPartRate = style.unit === "rate" && value < 1;
  while (isPartRate && places < MOST_RATE_PLACES && round(value * scale, places) === scale) places++;

  const rounded = round(value * scale, places);
  const [whole, allPlaces = ""] = Math.abs(rounded).toFixed(places).split(".");
  const fraction = dropsEndZeros(value, style) ? allPlaces.replace(/0+$/, "") : allPlaces;
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction && `.${fraction}`);
  const plus = rounded > 0 && (style.signed || SIGNED_UNITS.includes(style.unit)) ? "+" : "";
  return (rounded < 0 ? "-" : plus) + prefix + digits + suffix;
}

/** @type {(ci: Interval, style: Style) => string} */
export const printInterval = (ci, style) => ci.map((bound) => printNumber(bound, style)).join(" to ");

/**
 * An n, or a part of a fraction.
 * @param {number} count
 */
export function printCount(count) {
  return printNumber(count, { unit: "", places: significant(count, 4) }).replace(/\.?0+$/, "");
}

/** @param {number} p */
export function printP(p) {
  if (p < 0.001) return "<0.001";
  return printNumber(p, { unit: "", places: p < 0.1 ? significant(p, 3) : 2 });
}
