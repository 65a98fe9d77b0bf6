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
 * Text as a page shows it. JSON, HTML and SVG differ in how they write spaces, controls and broken characters.
 * @param {string} text
 */
export function normalSpace(text) {
  return text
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

export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));
