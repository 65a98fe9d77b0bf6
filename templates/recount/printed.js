// How numbers are rounded and printed.
import { normalSpace, own } from "./common.js";
/** @import { Figure, Interval } from "./types.js" */

/**
 * For each unit: its decimals in data.json, the factor it is printed at, and the text around the number.
 * @type {Map<string, {decimals: number, scale?: number, prefix?: string, suffix?: string}>}
 */
const UNITS = new Map([
  ["rate", { decimals: 4, scale: 100, suffix: "%" }],
  ["count", { decimals: 1 }],
  ["score", { decimals: 4 }],
  ["usd", { decimals: 4, prefix: "$" }],
  ["tokens", { decimals: 1 }],
  ["seconds", { decimals: 1, suffix: " s" }],
  ["ms", { decimals: 1, suffix: " ms" }],
  ["ratio", { decimals: 2, suffix: "×" }],
  ["change", { decimals: 4, scale: 100, suffix: "%" }],
  ["points", { decimals: 4, scale: 100, suffix: " points" }],
]);

/** @param {string} unit */
const styleOf = (unit) => ({ decimals: 4, scale: 1, prefix: "", suffix: "", ...UNITS.get(unit) });

/**
 * Two implementations of a distribution differ in their last digits. Whole numbers are exact in both.
 * @param {unknown} a
 * @param {unknown} b
 * @param {number} [size] of the numbers that these were computed from, where they may have cancelled
 */
export function same(a, b, size = 0) {
  if (typeof a !== "number" || typeof b !== "number") return (a ?? null) === (b ?? null);
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b), size) + 1e-13;
}

/**
 * Whether a rounded number is at most half a unit of its last decimal from the exact one.
 * @param {number} rounded
 * @param {number} exact
 * @param {number} decimals
 */
function roundsTo(rounded, exact, decimals) {
  return Math.abs(rounded - exact) <= 0.5 * 10 ** -decimals * (1 + 1e-9) + 2e-12 * Math.abs(exact);
}

/**
 * Rounds half away from zero, taking a value a hair under a tie for one.
 * @type {(value: number, decimals: number) => number}
 */
function round(value, decimals) {
  const scaled = Math.abs(value) * 10 ** decimals;
  if (scaled >= 2 ** 52) return value;

  const whole = Math.floor(scaled);
  const hair = Math.min(1e-12 * scaled, 1e-3);
  const rounded = scaled - whole >= 0.5 - hair ? whole + 1 : whole;
  return (Math.sign(value) * rounded) / 10 ** decimals;
}

/**
 * A figure's value or bound as data.json holds it.
 * @type {(exact: number, figure: Figure) => number}
 */
export function stored(exact, figure) {
  if (!figure.recipe) return exact;

  let decimals = figure.decimals ?? styleOf(figure.unit).decimals;
  const keepsTwoDigits = figure.decimals === undefined || round(exact, decimals) === 0;
  if (keepsTwoDigits && exact !== 0) {
    while (decimals < 20 && Math.abs(round(exact * 10 ** decimals, 0)) < 10) decimals++;
  }
  return round(exact, decimals);
}

/** A sign, a prefix, whole digits, decimals and a suffix, as in "-$1,234.50" or "12.5 ms". */
const PRINTED_NUMBER = /^([-−+]?)(\$?)(\d{1,3}(?:,\d{3})*)(?:\.(\d+))?(\D*)$/;

/**
 * @param {string} text
 * @param {number | null | undefined} exact
 * @param {string} [unit]
 */
function printsNumber(text, exact, unit = "count") {
  if (typeof exact !== "number") return text === "no value";

  const style = styleOf(unit);
  const [, sign, prefix, whole, decimals = "", suffix] = PRINTED_NUMBER.exec(text) ?? [];
  if (prefix !== style.prefix || suffix !== style.suffix) return false;

  const size = Number(`${whole.replaceAll(",", "")}.${decimals}`);
  const printed = sign === "" || sign === "+" ? size : -size;
  return roundsTo(printed, exact * style.scale, decimals.length);
}

/** @type {(text: string, separator: string, exact: (number | undefined)[], unit: string) => boolean} */
function printsPair(text, separator, exact, unit) {
  const halves = text.split(separator);
  return halves.length === 2 && halves.every((half, i) => printsNumber(half, exact[i], unit));
}

/**
 * Whether a figure has the part that its `show` asks for.
 * @param {Figure} figure
 */
export function hasShownPart({ value, k, ci, p, show = "" }) {
  return value !== null && own({ fraction: k, ci, p }, show) !== undefined;
}

/** @type {(text: string, figure: Figure) => boolean} */
export function printsDisplay(text, figure) {
  if (!figure.recipe) return text === normalSpace(figure.display);
  if (figure.show) {
    const printsShownPart = hasShownPart(figure) ? prints(text, figure.show, figure) : text === "no value";
    if (printsShownPart) return true;
  }

  // A fraction may follow the value, as in "40% (6/15)".
  const [, value = text, fraction] = /^(.*) \((.*)\)$/.exec(text) ?? [];
  if (!printsNumber(value, figure.value, figure.unit)) return false;
  return fraction === undefined || prints(fraction, "fraction", figure);
}

/**
 * A margin is rounded up, so it is the fair printing of a number half a digit higher.
 * @type {(text: string, ci: Interval, unit: string) => boolean}
 */
function printsMargin(text, [lo, hi], unit) {
  const decimals = /\.(\d+)/.exec(text)?.[1].length ?? 0;
  const digit = 10 ** -decimals / styleOf(unit).scale;
  return printsNumber(text, Math.max(-lo, hi) + digit / 2, unit);
}

/**
 * Whether text is a fair printing of one part of a figure.
 * @type {(text: string, part: string, figure: Figure) => boolean}
 */
export function prints(text, part, figure) {
  const { value, k, n, ci, p, unit } = figure;
  switch (part) {
    case "display":
      return printsDisplay(text, figure);
    case "value":
      return printsNumber(text, value, unit) || (!figure.recipe && text === normalSpace(figure.display));
    case "size":
      return printsNumber(text, value === null ? null : Math.abs(value), unit);
    case "n":
      return printsNumber(text.replace(/^n ?= ?/, ""), n);
    case "fraction":
      return printsPair(text, "/", [k, n], "count");
    case "ci":
      return ci !== undefined && printsPair(text, " to ", ci, unit);
    case "margin":
      return ci !== undefined && printsMargin(text, ci, unit);
    case "p":
      return text === "<0.001" ? p !== undefined && p < 0.001 + 1e-12 : printsNumber(text, p);
    default:
      return false;
  }
}

/**
 * One part of a figure for a reader, to more digits than a page prints.
 * @type {(part: string, figure: Figure) => string}
 */
export function describePart(part, { value, k, n, ci, p, unit, recipe, display }) {
  const fraction = `${describe(k)}/${describe(n)}`;
  switch (part) {
    case "display":
      if (!recipe) return display;
      if (unit === "rate" && k !== undefined) return `${describeInUnit(value, unit)} (${fraction})`;
      return describeInUnit(value, unit);
    case "n":
      return describe(n);
    case "p":
      return describe(p);
    case "fraction":
      return fraction;
    case "ci":
      return ci?.map((bound) => describeInUnit(bound, unit)).join(" to ") ?? "no interval";
    default:
      return describeInUnit(value, unit);
  }
}

/** @type {(value: number | null, unit: string) => string} */
function describeInUnit(value, unit) {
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
