// Reads HTML, SVG and XML as Recount writes them, with every element closed. Neither Node nor a worker has a parser.
import { onceEach, own, plainText, remembered } from "./common.js";
import { asText } from "./text.js";
/** @import { Bytes } from "./text.js" */

/**
 * @typedef {object} Tag
 * @property {string} name
 * @property {Map<string, string>} attributes
 * @property {string[]} classes
 * @property {(Tag | string)[]} children
 */

/** A comment or declaration; or a tag with its slash, name and attributes; or text. */
const MARKUP_TOKEN = /<!--.*?-->|<[!?][^>]*>|<(\/?)([a-z][\w:-]*)((?:[^>"']|"[^"]*"|'[^']*')*)>|([^<]+|<)/gis;
const ATTRIBUTE = /([^\s=/]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const EMPTY_ELEMENTS = new Set(["meta", "link", "img", "input", "hr", "br", "wbr", "col"]);

/** @type {Record<string, string>} */
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", nbsp: " " };

/** @param {string} text */
function withoutEntities(text) {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (entity, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (own(ENTITIES, name) ?? entity),
  );
}

/** @type {(source: string) => Pick<Tag, "attributes" | "classes">} */
function readAttributes(source) {
  const attributes = new Map();
  for (const [, key, double, single, bare] of source.matchAll(ATTRIBUTE)) {
    attributes.set(key, withoutEntities(double ?? single ?? bare ?? ""));
  }
  return { attributes, classes: attributes.get("class")?.split(" ") ?? [] };
}

/**
 * Gives a nameless element that holds the whole.
 * @param {string} markup
 */
export function parseMarkup(markup) {
  const attributesOf = remembered(readAttributes); // most elements of a long page share theirs
  /** @type {(name: string, source: string) => Tag} */
  const newTag = (name, source) => {
    const { attributes, classes } = attributesOf(source);
    return { name, attributes, classes, children: [] };
  };

  const open = [newTag("", "")];
  for (const [, slash, name, attributes, text] of markup.matchAll(MARKUP_TOKEN)) {
    const parent = open[open.length - 1];
    if (text) {
      parent.children.push(parent.name === "script" ? text : withoutEntities(text));
    } else if (slash) {
      const closed = open.findLastIndex((tag) => tag.name === name);
      if (closed > 0) open.length = closed;
    } else if (name) {
      const tag = newTag(name, attributes);
      parent.children.push(tag);
      if (!EMPTY_ELEMENTS.has(name) && !attributes.endsWith("/")) open.push(tag);
    }
  }
  return open[0];
}

export const asMarkup = onceEach((/** @type {Bytes} */ bytes) => parseMarkup(asText(bytes)));

/**
 * A selector is a name, ".class" or "[attribute]"; or several, with commas between, for any of them.
 * @type {(selector: string) => (tag: Tag) => boolean}
 */
const matcherOf = remembered((selector) => {
  if (selector.includes(",")) {
    const alternatives = selector.split(",").map((each) => matcherOf(each));
    return (tag) => alternatives.some((matches) => matches(tag));
  }
  const word = selector.replace(/[.[\]]/g, "");
  if (selector.startsWith(".")) return (tag) => tag.classes.includes(word);
  if (selector.startsWith("[")) return (tag) => tag.attributes.has(word);
  return (tag) => tag.name === word;
});

/** @type {(within: Tag, matches: (tag: Tag) => boolean, found: Tag[]) => void} */
function collect(within, matches, found) {
  for (const child of within.children) {
    if (typeof child === "string") continue;
    if (matches(child)) found.push(child);
    collect(child, matches, found);
  }
}

/**
 * @param {Tag | undefined} within
 * @param {string} path selectors with spaces between, each inside the last: ".claims tbody tr"
 */
export function findAll(within, path) {
  let scopes = within ? [within] : [];
  for (const selector of path.split(" ")) {
    const matches = matcherOf(selector);
    /** @type {Tag[]} */
    const found = [];
    for (const scope of scopes) collect(scope, matches, found);
    scopes = found;
  }
  return scopes;
}

/** @type {(within: Tag | undefined, path: string) => Tag | undefined} */
export const find = (within, path) => findAll(within, path)[0];

/** @type {(tag: Tag | undefined, key: string) => string} */
export const attributeOf = (tag, key) => tag?.attributes.get(key) ?? "";

/** These run on within a line. Any other element is set apart, so that the cells 12 and 13 do not read as 1213. */
const RUNNING_ELEMENTS = new Set(["a", "abbr", "b", "code", "del", "ins", "s"]);

/**
 * @param {Tag | undefined} tag
 * @param {string} [without] a selector of what to leave out
 */
export function textOf(tag, without = "") {
  const isLeftOut = matcherOf(without);
  /** @type {(node: Tag | string) => string} */
  const gather = (node) => {
    if (typeof node === "string") return node;
    if (isLeftOut(node)) return " ";
    const text = node.children.map(gather).join("");
    return RUNNING_ELEMENTS.has(node.name) ? text : ` ${text} `;
  };
  return plainText(tag?.children.map(gather).join("") ?? "");
}
