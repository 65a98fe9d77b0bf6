// A chart's SVG download.
import { about, plainText } from "./common.js";
import { tooltipOf } from "./drawings.js";
import { asMarkup, attributeOf, find, findAll, textOf } from "./markup.js";
import { PointFinder } from "./point-finder.js";
import { perhaps, quantity, says, shownValue } from "./wording.js";
/** @import { Drawing } from "./drawings.js" */
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Figure } from "./types.js" */

/**
 * A tooltip starts with a name and a colon, and a name may have colons of its own.
 * @param {string} tooltip
 */
export function namesStarting(tooltip) {
  return Array.from(tooltip.matchAll(/:/g), ({ index }) => tooltip.slice(0, index).trim());
}

/** A picture breaks its lines where it must, even inside a word. */
export const unspaced = (/** @type {string} */ text) => plainText(text).replaceAll(" ", "");

/** The label of a row ends beside the plot. So does a tick, but in a colour of its own. */
const isRowLabel = (/** @type {Tag} */ tag) => attributeOf(tag, "text-anchor") === "end" && !attributeOf(tag, "fill");

/**
 * A picture has a group with a tooltip for each point. The label of a row comes before its first group, and a point's
 * numbers in its group or after it.
 * @param {Tag} picture
 */
function groupsIn(picture) {
  /** @type {{tooltip: string, rowLabel: string, numbers: string[]}[]} */
  const groups = [];
  let rowLabel = "";
  for (const section of find(picture, "svg")?.children ?? []) {
    const tags = findAll({ ...picture, children: [section] }, "[role],text");
    if (tags.some(isRowLabel)) rowLabel = ""; // the row before it may have had no point
    for (const tag of tags) {
      if (tag.name !== "text") {
        groups.push({ tooltip: textOf(find(tag, "title")), rowLabel, numbers: [] });
        rowLabel = "";
      } else if (find(tag, "tspan")) {
        groups.at(-1)?.numbers.push(textOf(tag));
      } else if (isRowLabel(tag)) {
        rowLabel += unspaced(textOf(tag));
      }
    }
  }

  // A kind of chart with no room beside its marks lists all their numbers at the end, in the same order.
  const listed = groups.at(-1)?.numbers ?? [];
  const areListed = listed.length === groups.length && groups.slice(0, -1).every(({ numbers }) => numbers.length === 0);
  return areListed ? groups.map((group, i) => ({ ...group, numbers: [listed[i]] })) : groups;
}

/**
 * "25% n=24", or either half of it.
 * @type {(text: string, figure: Figure) => boolean}
 */
function printsPoint(text, figure) {
  const n = quantity(figure.n);
  return says(text, text.startsWith("n=") ? [n] : [shownValue(figure), perhaps(n)]);
}

/**
 * A label that is too long is cut short.
 * @type {(shown: string, label: string) => boolean}
 */
function showsLabel(shown, label) {
  const whole = unspaced(label);
  return shown === "" || shown === whole || (shown.endsWith("…") && whole.startsWith(shown.slice(0, -1)));
}

/** @type {(page: Page, drawing: Drawing, bytes: Bytes) => void} */
export function checkPicture(page, drawing, bytes) {
  const picture = asMarkup(bytes);
  const points = new PointFinder(page, drawing);
  for (const { tooltip, rowLabel, numbers } of groupsIn(picture)) {
    points.want(namesStarting(tooltip), [rowLabel, ...numbers, `(${tooltip})`].join(" "), (point) => {
      const drawsItsNumbers = numbers.every((text) => printsPoint(text, point.figure));
      return drawsItsNumbers && showsLabel(rowLabel, point.label) && says(tooltip, tooltipOf(drawing, point));
    });
  }
  points.wantAllFound();
  checkCaptions(page, picture, drawing);
}

/** @type {(page: Page, picture: Tag, drawing: Pick<Drawing, "title" | "captions">) => void} */
export function checkCaptions(page, picture, { title, captions }) {
  const subject = about(title);
  page.wantText(subject, find(picture, "title"), title);
  const words = unspaced(textOf(picture, "title"));
  for (const caption of [title, ...captions]) {
    if (caption && !words.includes(unspaced(caption))) page.differs(subject, caption, "other words");
  }
}
