// Finds the numbers in a sentence, whatever its other words are.
import { plainText } from "./common.js";
import { describe, describeInUnit, NUMERAL, PLAIN_NUMBER, readsAs, readsAsP } from "./printed.js";
/** @import { Format } from "./printed.js" */
/** @import { Figure } from "./types.js" */

/**
 * @typedef {{text: string, isPrinted: (numeral: string) => boolean, optional?: boolean}} Quantity
 * @typedef {{text: string, isPrinted?: undefined, optional?: boolean}} Words
 * @typedef {string | undefined | Quantity | Words | (Quantity | Words)[]} Expected
 *   Words, which may hold digits, or a number. A list makes it easy to expect nothing of a number that is absent.
 */

/** @type {(exact: number | null | undefined, format?: Format) => Quantity[]} */
export function quantity(exact, format = PLAIN_NUMBER) {
  if (typeof exact !== "number") return [];
  return [{ text: describeInUnit(exact, format.unit), isPrinted: (numeral) => readsAs(numeral, exact, format) }];
}

/** @type {(p: number | undefined) => Quantity[]} */
export function pValue(p) {
  return p === undefined ? [] : [{ text: describe(p), isPrinted: (numeral) => readsAsP(numeral, p) }];
}

/** @type {(count: number | undefined) => Quantity[]} */
export const countIfAny = (count) => quantity(count || undefined);

/** The 95 of "95% interval". */
export const levelOf = (/** @type {Figure} */ { recipe }) => quantity(recipe && 100 * recipe.measure.level);

export const boundsOf = (/** @type {Figure} */ figure) => (figure.ci ?? []).flatMap((bound) => quantity(bound, figure));

/**
 * A reported value keeps the digits that its source printed, unless as a fraction.
 * @type {(figure: Figure) => (Quantity | Words)[]}
 */
export function shownValue(figure) {
  const isAsReported = !figure.recipe && figure.display !== "" && !figure.display.includes("/");
  return isAsReported ? [{ text: figure.display }] : quantity(figure.value, figure);
}

/** @type {(expected: Expected[]) => (Quantity | Words)[]} */
function itemsOf(expected) {
  return expected.flat().flatMap((item) => (typeof item === "string" ? { text: item } : (item ?? [])));
}

/** @type {(...expected: Expected[]) => (Quantity | Words)[]} */
export const perhaps = (...expected) => itemsOf(expected).map((item) => ({ ...item, optional: true }));

const hasDigit = (/** @type {string} */ text) => /\d/.test(text);

/**
 * What follows an item in a text, or nothing where it is not there or another number comes first.
 * @type {(text: string, item: Quantity | Words) => string | undefined}
 */
function textAfter(text, item) {
  const wanted = item.isPrinted ? text.match(NUMERAL)?.[0] : plainText(item.text);
  if (wanted === undefined || item.isPrinted?.(wanted) === false) return undefined;
  const at = text.indexOf(wanted);
  if (at < 0 || hasDigit(text.slice(0, at))) return undefined;
  return text.slice(at + wanted.length);
}

/**
 * The start of a text, up to the end of its first number.
 * @param {string} text
 */
function upToNumber(text) {
  const [first] = text.matchAll(NUMERAL);
  return text.slice(0, first && first.index + first[0].length).replace(/^[\s,.;:)]+/, "");
}

/**
 * Where a text first departs from having what is expected, in that order, and no other number.
 * @type {(text: string, expected: Expected[]) => {expected: string, found: string} | undefined}
 */
export function departure(text, expected) {
  let rest = plainText(text);
  for (const item of itemsOf(expected)) {
    if (item.optional && !hasDigit(item.text)) continue;
    const after = textAfter(rest, item);
    if (after === undefined && !item.optional) {
      return { expected: item.text, found: item.isPrinted ? upToNumber(rest) : rest.trim() };
    }
    rest = after ?? rest;
  }
  return hasDigit(rest) ? { expected: "no such number", found: upToNumber(rest) } : undefined;
}

/**
 * "k = 6, n = 24" says 6 and then 24.
 * @type {(text: string, expected: Expected[]) => boolean}
 */
export const says = (text, expected) => departure(text, expected) === undefined;

/**
 * Takes out each place where words stand, but not "1" from "10" or "2.1".
 * @type {(text: string, words: string) => string}
 */
function withoutWords(text, words) {
  if (!text.includes(words)) return text;
  const before = /^\d/.test(words) ? "(?<!\\d[.,]?)" : "";
  const after = /\d$/.test(words) ? "(?![.,]?\\d)" : "";
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(before + literal + after, "g"), " ");
}

/**
 * The numbers of a text that are neither within some known words nor one of some known numbers, in any order.
 * @type {(text: string, words: (string | undefined)[], numbers?: Quantity[]) => string[]}
 */
export function strayNumbers(text, words, numbers = []) {
  if (!hasDigit(text)) return [];
  const withDigits = [...new Set(words)].map((each) => plainText(each ?? "")).filter(hasDigit);
  const longestFirst = withDigits.sort((a, b) => b.length - a.length);
  const numerals = longestFirst.reduce(withoutWords, plainText(text)).match(NUMERAL) ?? [];
  return numerals.filter((numeral) => !numbers.some(({ isPrinted }) => isPrinted(numeral)));
}
