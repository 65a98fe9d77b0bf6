// How numbers are rounded and printed.
/** @import { Figure } from "./types.js" */

/**
 * For each unit: its decimals in data.json, the fewest on a page, the factor it is printed at, and the text around it.
 * @type {Map<string, {decimals: number, shown?: number, scale?: number, prefix?: string, suffix?: string}>}
 */
const UNITS = new Map([
  ["rate", { decimals: 4, scale: 100, suffix: "%" }],
  ["count", { decimals: 1, shown: 1 }],
  ["score", { decimals: 4, shown: 3 }],
  ["usd", { decimals: 4, shown: 2, prefix: "$" }],
  ["tokens", { decimals: 1 }],
  ["seconds", { decimals: 1, shown: 1, suffix: " s" }],
  ["ms", { decimals: 1, suffix: " ms" }],
  ["ratio", { decimals: 2, shown: 1, suffix: "×" }],
  ["change", { decimals: 4, shown: 1, scale: 100, suffix: "%" }],
  ["points", { decimals: 4, shown: 1, scale: 100, suffix: " points" }],
]);

/** @param {string} unit */
export const styleOf = (unit) => ({ decimals: 4, shown: 0, scale: 1, prefix: "", suffix: "", ...UNITS.get(unit) });

/**
 * Two implementations of a distribution differ in their last digits. Whole numbers are exact in both, but for one
 * with a `size`: a large bound is whole only because it has no digits left.
 * @param {unknown} a
 * @param {unknown} b
 * @param {number} [size] of the numbers that these were computed from, where they may have cancelled
 */
export function same(a, b, size = 0) {
  if (typeof a !== "number" || typeof b !== "number") return (a ?? null) === (b ?? null);
  if (size === 0 && Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b), size) + 1e-13;
}

/**
 * Rounds half away from zero, taking a value a hair under a tie for one.
 * @type {(value: number, decimals: number) => number}
 */
export function round(value, decimals) {
  const scaled = Math.abs(value) * 10 ** decimals;
  if (scaled >= 2 ** 52) return value;

  const whole = Math.floor(scaled);
  const hair = Math.min(1e-12 * scaled, 1e-3);
  const rounded = scaled - whole >= 0.5 - hair ? whole + 1 : whole;
  return (Math.sign(value) * rounded) / 10 ** decimals;
}

/**
 * The decimals, from some number up, at which a value keeps two significant digits.
 * @type {(value: number, decimals: number) => number}
 */
export function significant(value, decimals) {
  while (value !== 0 && decimals < 20 && Math.abs(round(value * 10 ** decimals, 0)) < 10) decimals++;
  return decimals;
}

/**
 * A number as data.json holds it.
 * @type {(exact: number, format: Format) => number}
 */
export function roundedFor(exact, format) {
  const decimals = format.decimals ?? styleOf(format.unit).decimals;
  const keepsTwoDigits = format.decimals === undefined || round(exact, decimals) === 0;
  return round(exact, keepsTwoDigits ? significant(exact, decimals) : decimals);
}

/**
 * A figure's value or bound as data.json holds it. A reported one is not rounded.
 * @type {(exact: number, figure: Figure) => number}
 */
export const stored = (exact, figure) => (figure.recipe ? roundedFor(exact, figure) : exact);

/**
 * How a number is printed. A figure is one. `places` fixes the digits after the point as they are shown.
 * @typedef {{unit: string, decimals?: number, places?: number}} Format
 */

/** @type {Format} a count, an n or a part of a fraction */
export const PLAIN_NUMBER = { unit: "", decimals: 4 };

/** A number without its unit, as in "1,234.50", "-$0.12" or "<0.001". */
export const NUMERAL = /<?[-−+]?\$?\d+(?:,\d{3})*(?:\.\d+)?/g;

/** @param {string} numeral */
export function readNumeral(numeral) {
  const size = Number(numeral.replace(/[^\d.]/g, ""));
  return { value: /[-−]/.test(numeral) ? -size : size, decimals: numeral.split(".")[1]?.length ?? 0 };
}

/**
 * The places, from some number up, at which a value that is not 0 does not read 0.
 * @type {(value: number, places: number) => number}
 */
export function visible(value, places) {
  while (value !== 0 && places < 20 && round(value, places) === 0) places++;
  return places;
}

/** @type {(scaled: number, format: Format) => number} */
function fewestPlaces(scaled, { unit, decimals, places }) {
  const { scale, shown } = styleOf(unit);
  if (places !== undefined) return visible(scaled, places);
  return decimals === undefined ? significant(scaled, shown) : decimals - Math.log10(scale);
}

/**
 * Whether a numeral is an exact value rounded, to no fewer decimals than its format shows. It may lack end zeros.
 * @type {(numeral: string, exact: number, format: Format) => boolean}
 */
export function readsAs(numeral, exact, format) {
  const scaled = exact * styleOf(format.unit).scale;
  const { value, decimals } = readNumeral(numeral);
  const rounded = round(scaled, Math.max(decimals, fewestPlaces(scaled, format)));
  return !numeral.startsWith("<") && Math.abs(value - rounded) <= 1e-15 * Math.abs(rounded);
}

/** @type {(numeral: string, p: number) => boolean} */
export function readsAsP(numeral, p) {
  return numeral === "<0.001" ? p < 0.001 + 1e-12 : readsAs(numeral, p, { unit: "", decimals: 2 });
}

/**
 * "1 point", but "2 points". Older sites say "1 points".
 * @type {(numeral: string, unit: string) => string}
 */
export function suffixAfter(numeral, unit) {
  return unit === "points" && /^[-−+]?1$/.test(numeral) ? " point" : styleOf(unit).suffix;
}

/** A sign, a prefix, digits and a suffix, as in "-$1,234.50" or "12.5 ms". */
const PRINTED_NUMBER = /^([-−+]?(\$?)\d{1,3}(?:,\d{3})*(?:\.\d+)?)(\D*)$/;

/** @type {(text: string, exact: number | null | undefined, format?: Format) => boolean} */
export function printsNumber(text, exact, format = PLAIN_NUMBER) {
  if (typeof exact !== "number") return text === "no value";
  const style = styleOf(format.unit);
  const [, numeral, prefix, suffix] = PRINTED_NUMBER.exec(text) ?? [];
  if (numeral === undefined) return false;
  const hasUnit = suffix === style.suffix || suffix === suffixAfter(numeral, format.unit);
  return prefix === style.prefix && hasUnit && readsAs(numeral, exact, format);
}

/** @type {(value: number | null, unit: string) => string} */
export function describeInUnit(value, unit) {
  if (value === null) return "no value";
  const { scale, prefix, suffix } = styleOf(unit);
  const sign = value < 0 ? "-" : "";
  return sign + prefix + describe(Math.abs(value) * scale) + suffix;
}

/** @param {unknown} value */
export function describe(value) {
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(10)));
  return String(value ?? "nothing");
}
