// The names that a scatter prints beside its points. Which point each stands beside is not examined.
import { unspaced } from "./chart-pictures.js";
import { about } from "./common.js";
import { textOf } from "./markup.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Scatter } from "./scatters.js" */

/** A name is cut short after this many lines. */
const MOST_LINES_OF_NAME = 3;

/** @type {(text: string, names: Set<string>) => boolean} */
function isNameOrItsStart(text, names) {
  if (names.has(text)) return true;
  return text.endsWith("…") && [...names].some((name) => name.startsWith(text.slice(0, -1)));
}

/**
 * Nothing marks where one name ends and the next starts, so the lines must make whole names in some way.
 * @type {(page: Page, scatter: Scatter, tags: Tag[]) => void}
 */
export function checkPointNames(page, { title, points }, tags) {
  const names = new Set(points.filter(({ isDrawn }) => isDrawn).map(({ name }) => unspaced(name)));
  const lines = tags.map((tag) => unspaced(textOf(tag))).filter(Boolean);
  const starts = new Set([0]);
  for (const start of starts) {
    const last = Math.min(start + MOST_LINES_OF_NAME, lines.length);
    for (let end = start + 1; end <= last; end++) {
      if (isNameOrItsStart(lines.slice(start, end).join(""), names)) starts.add(end);
    }
  }
  if (!starts.has(lines.length)) page.differs(about(title), "the name of a point", lines[Math.max(...starts)]);
}
