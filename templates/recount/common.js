// Small helpers that every part uses.
/** @import { Subject } from "./types.js" */

/**
 * A key's value, never one that objects inherit.
 * @type {<T>(object: Record<string, T>, key: string) => T | undefined}
 */
export const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Text in a form to compare. JSON, HTML and SVG differ in how they write spaces, controls and broken characters, and in
 * whether a doubtful number has its mark.
 * @param {string} text
 */
export function plainText(text) {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  return text
    .replace(/†|‡( \(disputed\))?/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\ufffd-\uffff]+/g, "\ufffd")
    .trim();
}

/** @type {(name: string) => Subject} */
export const about = (name) => ({ id: "", name });

/**
 * Works a thing out once for each object, such as the parse of a list that a thousand studies share.
 * @template {object} From
 * @template To
 * @param {(from: From) => To} compute
 * @returns {(from: From) => To}
 */
export function onceEach(compute) {
  const known = new WeakMap();
  return (from) => {
    if (!known.has(from)) known.set(from, compute(from));
    return known.get(from);
  };
}

/**
 * Whether two values read from JSON are equal, whatever the order of their keys.
 * @type {(a: any, b: any) => boolean}
 */
export function isSameJSON(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSameJSON(a[key], own(b, key)));
}

export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/**
 * Works a thing out once for each list of plain arguments, such as a critical value that most figures share.
 * @template {(string | number)[]} Arguments
 * @template To
 * @param {(...given: Arguments) => To} compute
 * @returns {(...given: Arguments) => To}
 */
export function remembered(compute) {
  const known = new Map();
  return (...given) => {
    const key = given.join();
    if (!known.has(key)) known.set(key, compute(...given));
    return known.get(key);
  };
}

/**
 * Removes one of an item, and says whether it was there.
 * @type {<T>(items: T[], item: T) => boolean}
 */
export function takeOut(items, item) {
  const at = items.indexOf(item);
  if (at >= 0) items.splice(at, 1);
  return at >= 0;
}
