// The parts of a figure that a page or a cell can print: its value, fraction, interval and so on.
import { own, plainText } from "./common.js";
import {
  describe,
  describeInUnit,
  NUMERAL,
  PLAIN_NUMBER,
  printsNumber,
  readNumeral,
  readsAsP,
  styleOf,
} from "./printed.js";
/** @import { Format } from "./printed.js" */
/** @import { Figure, Interval } from "./types.js" */

/** @type {(text: string, separator: string, exact: (number | undefined)[], format: Format) => boolean} */
function printsPair(text, separator, exact, format) {
  const halves = text.split(separator);
  return halves.length === 2 && halves.every((half, i) => printsNumber(half, exact[i], format));
}

/**
 * Whether a figure has the part that its `show` asks for.
 * @param {Figure} figure
 */
export function hasShownPart({ value, k, ci, p, se, show = "" }) {
  return value !== null && own({ fraction: k, ci, p, se }, show) !== undefined;
}

/** @type {(text: string, figure: Figure) => boolean} */
export function printsDisplay(text, figure) {
  if (!figure.recipe) return text === plainText(figure.display);
  if (figure.show) {
    const printsShownPart = hasShownPart(figure) ? prints(text, figure.show, figure) : text === "no value";
    if (printsShownPart) return true;
  }

  // A fraction may follow the value, as in "40% (6/15)".
  const [, value = text, fraction] = /^(.*) \((.*)\)$/.exec(text) ?? [];
  if (!printsNumber(value, figure.value, figure)) return false;
  return fraction === undefined || prints(fraction, "fraction", figure);
}

/**
 * A margin is the size of the farther bound, rounded up at its last digit.
 * @type {(text: string, ci: Interval, unit: string) => boolean}
 */
function printsMargin(text, [lo, hi], unit) {
  const { scale } = styleOf(unit);
  const { value, decimals } = readNumeral(text.match(NUMERAL)?.[0] ?? "");
  const farthest = Math.max(-lo, hi) * scale;
  const hair = 1e-12 * farthest;
  const isRoundedUp = value >= farthest - hair && value - 10 ** -decimals <= farthest + hair;
  return isRoundedUp && printsNumber(text, value / scale, { unit, decimals: 0 });
}

/**
 * The interval of a figure's size: -3 to -1 becomes 1 to 3.
 * @type {(figure: Figure) => Interval | undefined}
 */
function intervalOfSize({ value, ci }) {
  return ci && Number(value) < 0 ? [-ci[1], -ci[0]] : ci;
}

const unitOfDifference = (/** @type {string} */ unit) => (unit === "rate" || unit === "change" ? "points" : unit);

/**
 * Whether text is a fair printing of one part of a figure.
 * @type {(text: string, part: string, figure: Figure) => boolean}
 */
export function prints(text, part, figure) {
  const { value, k, n, ci, p, se, unit } = figure;
  switch (part) {
    case "display":
      return printsDisplay(text, figure);
    case "value":
      return printsNumber(text, value, figure) || (!figure.recipe && text === plainText(figure.display));
    case "size":
      return printsNumber(text, value === null ? null : Math.abs(value), figure);
    case "n":
      return printsNumber(text.replace(/^n ?= ?/, ""), n);
    case "fraction":
      return printsPair(text, "/", [k, n], PLAIN_NUMBER);
    case "ci":
      return ci !== undefined && printsPair(text, " to ", ci, figure);
    case "size-ci":
      return ci !== undefined && printsPair(text, " to ", intervalOfSize(figure) ?? [], figure);
    case "margin":
      return ci !== undefined && printsMargin(text, ci, unit);
    case "se":
      return se !== undefined && printsNumber(text, se, { ...figure, unit: unitOfDifference(unit) });
    case "p":
      return p !== undefined && /^<?[\d.]+$/.test(text) && readsAsP(text, p);
    default:
      return false;
  }
}

/**
 * One part of a figure for a reader, to more digits than a page prints.
 * @type {(part: string, figure: Figure) => string}
 */
export function describePart(part, { value, k, n, ci, p, se, unit, recipe, display }) {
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
    case "se":
      return se === undefined ? "no standard error" : describeInUnit(se, unitOfDifference(unit));
    case "fraction":
      return fraction;
    case "ci":
    case "size-ci":
      return ci?.map((bound) => describeInUnit(bound, unit)).join(" to ") ?? "no interval";
    case "margin":
      return ci ? describeInUnit(Math.max(-ci[0], ci[1]), unit) : "no interval";
    default:
      return describeInUnit(value, unit);
  }
}
