// Small helpers that every part uses.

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

export const normalSpace = (/** @type {string} */ text) => text.replace(/\s+/g, " ").trim();

export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));
