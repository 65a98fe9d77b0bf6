// Elements of the page, and its colours.
/** @import { Key, Theme } from "./types.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Key} series */
function icon(series) {
  const path = svgElement("path", { class: "rc-fill", d: series.symbol });
  return svgElement("svg", { class: "rc-icon", viewBox: "-7 -7 14 14", "aria-hidden": "true" }, path);
}

/**
 * A canvas cannot use CSS variables, so their present values are read from the page.
 * @param {HTMLElement} root
 * @param {Key[]} keys
 * @returns {Theme}
 */
export function readTheme(root, keys) {
  const probe = root.appendChild(element("span", ""));
  const colour = (/** @type {string} */ name, className = "") => {
    probe.className = className;
    probe.style.color = `var(--rc-${name})`;
    return getComputedStyle(probe).color;
  };
  const theme = {
    ink: colour("ink"),
    muted: colour("muted"),
    rule: colour("rule"),
    paper: colour("paper"),
    font: getComputedStyle(root).fontFamily,
    colours: keys.map((series) => colour("colour", `rc-c${series.colour}`)),
    on: keys.map((series) => colour("on", `rc-c${series.colour}`)),
  };
  probe.remove();
  return theme;
}

/** @param {boolean} checked */
export function checkbox(checked) {
  return Object.assign(element("input", ""), { type: "checkbox", checked });
}

/**
 * A bar of controls that starts with a checkbox for each series, unless there is only one.
 * @param {Key[]} keys
 */
export function seriesControls(keys) {
  const boxes = keys.map(() => checkbox(true));
  const labels = keys.map((key, i) => element("label", `rc-c${key.colour}`, boxes[i], icon(key), key.name));
  return {
    bar: element("div", "rc-controls", ...(keys.length > 1 ? labels : [])),
    shown: () => [...boxes.keys()].filter((i) => boxes[i].checked),
  };
}
