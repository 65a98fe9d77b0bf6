// Builds elements from text, never from markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * An element that the page is known to have.
 * @type {(within: ParentNode, selector: string) => HTMLElement}
 */
export const part = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

export const number = (/** @type {number} */ count) => count.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
export const plainButton = (text, onclick) => element("button", { type: "button", className: "plain", onclick }, text);
