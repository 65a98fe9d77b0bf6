// Prints numbers as a study's pages do, for a page that works out some of its own.
import { round, significant, styleOf, suffixAfter, visible } from "./printed.js";
/** @import { Format } from "./printed.js" */
/** @import { Estimate, Interval } from "./types.js" */

/**
 * A figure is one. `signed` puts + before a gain.
 * @typedef {Format & {n?: number, signed?: boolean}} Style
 */

const COUNTED_UNITS = ["count", "tokens", "ms"];
const UNITS_WITHOUT_END_ZEROS = [...COUNTED_UNITS, "points"];
const SIGNED_UNITS = ["change", "points"];

/** A rate of more rows than this is shown to a tenth of a percent. */
const FEW_ROWS = 100;

/** A rate under 1 gains up to this many places, so as not to read 100%. */
const MOST_RATE_PLACES = 10;

/** A value that needs more places than this beyond its column's has them alone. */
const MOST_SHARED_GAIN = 3;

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

/**
 * The places at which a value reads neither 0 nor, as a rate, 100%, unless it is.
 * @type {(value: number, unit: string, places: number) => number}
 */
function gainedPlaces(value, unit, places) {
  const { scale } = styleOf(unit);
  const isPartRate = unit === "rate" && value < 1;
  while (isPartRate && places < MOST_RATE_PLACES && round(value * scale, places) === scale) places++;
  return visible(value * scale, places);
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
  const { scale, prefix } = styleOf(style.unit);
  const places = gainedPlaces(value, style.unit, style.places ?? placesFor(value, style));
  const rounded = round(value * scale, places);
  const [whole, allPlaces = ""] = Math.abs(rounded).toFixed(places).split(".");
  const fraction = dropsEndZeros(value, style) ? allPlaces.replace(/0+$/, "") : allPlaces;
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction && `.${fraction}`);
  const plus = rounded > 0 && (style.signed || SIGNED_UNITS.includes(style.unit)) ? "+" : "";
  return (rounded < 0 ? "-" : plus) + prefix + digits + suffixAfter(digits, style.unit);
}

/** @type {(ci: Interval, style: Style) => string} */
export const printInterval = (ci, style) => ci.map((bound) => printNumber(bound, style)).join(" to ");

/**
 * Whether whole percents would blur a column of rates: two that differ read alike, or a bound reads 0% or 100%.
 * @type {(values: number[], estimates: Estimate[]) => boolean}
 */
function needsTenths(values, estimates) {
  const readings = values.map((value) => printNumber(value, { unit: "rate", places: 0 }));
  const bounds = estimates.flatMap(({ ci }) => ci ?? []);
  return new Set(readings).size < new Set(values).size || bounds.some((bound) => gainedPlaces(bound, "rate", 0) > 0);
}

/**
 * The one precision of a leaderboard's column.
 * @type {(estimates: Estimate[], format: Format) => number}
 */
export function placesOfColumn(estimates, { unit, decimals }) {
  const values = estimates.flatMap(({ value }) => value || []).sort((a, b) => Math.abs(a) - Math.abs(b));
  const middle = values[Math.floor((values.length - 1) / 2)] ?? 0;
  const n = Math.max(0, ...estimates.map((each) => each.n ?? 0));
  let places = placesFor(middle, { unit, decimals, n });
  if (decimals === undefined && COUNTED_UNITS.includes(unit) && values.every(Number.isInteger)) places = 0;
  if (decimals === undefined && unit === "rate" && needsTenths(values, estimates)) places = Math.max(places, 1);

  const gains = values.map((value) => gainedPlaces(value, unit, places) - places);
  return places + Math.max(0, ...gains.filter((gain) => gain <= MOST_SHARED_GAIN));
}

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
