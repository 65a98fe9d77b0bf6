// The files that repeat a chart's numbers: its CSV and SVG downloads, and the options behind Explore.
import { about, groupBy, own, plainText } from "./common.js";
import { storedBounds } from "./document.js";
import { drawingsOf, pointName, tooltipOf, wantAllDrawn } from "./drawings.js";
import { asMarkup, find, findAll, textOf } from "./markup.js";
import { Page } from "./page.js";
import { describePart } from "./parts.js";
import { same, stored } from "./printed.js";
import { asText, forEachRecord } from "./text.js";
import { boundsOf, perhaps, quantity, says, shownValue } from "./wording.js";
/** @import { Drawing, Drawn } from "./drawings.js" */
/** @import { Tag } from "./markup.js" */
/** @import { Recount } from "./run.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Figure } from "./types.js" */

/** Browsers open about this many connections to one host. */
const DOWNLOADS_AT_ONCE = 6;

/** Finds the points of a drawing by name, since a download has no links. */
class PointFinder {
  /** @type {Set<Drawn | undefined>} */
  found = new Set();

  /**
   * @param {Page} page
   * @param {Drawing} drawing
   */
  constructor(page, drawing) {
    this.page = page;
    this.drawing = drawing;
    this.byName = groupBy(drawing.points, ({ series, label }) => pointName(drawing, series, label));
  }

  /**
   * Wants a point of one of some names to agree with what a file has, and gives those that do. A reported chart may
   * repeat a label.
   * @param {string[]} names
   * @param {string} shown
   * @param {(point: Drawn) => boolean} agrees
   */
  want(names, shown, agrees) {
    const named = names.flatMap((name) => this.byName.get(name) ?? []);
    const agreeing = named.filter(agrees);
    for (const point of agreeing.length > 0 ? agreeing : named) this.found.add(point);
    if (agreeing.length > 0) return agreeing;

    const figure = named[0]?.figure;
    const expected = figure ? describePart("display", figure) : "a point of this chart";
    this.page.differs(figure ?? about(this.drawing.title), expected, shown);
    return [];
  }

  wantAllFound() {
    wantAllDrawn(this.page, this.drawing, this.found);
  }
}

/**
 * Whether a point's numbers are those of data.json.
 * @type {(figure: Figure, numbers: {value?: number, lo?: number, hi?: number}) => boolean}
 */
function storesPoint(figure, { value, lo, hi }) {
  const bounds = storedBounds(figure);
  return same(value, stored(Number(figure.value), figure)) && same(lo, bounds[0]) && same(hi, bounds[1]);
}

/** @type {(page: Page, drawing: Drawing, bytes: Bytes) => Promise<void>} */
async function checkChartCSV(page, drawing, bytes) {
  /** @type {string[][]} */
  const records = [];
  await forEachRecord(bytes, (cells) => records.push(cells));
  const [headings, ...lines] = records;

  const points = new PointFinder(page, drawing);
  for (const cells of lines) {
    const textIn = (/** @type {string} */ heading) => cells[headings.indexOf(heading)] ?? "";
    const [value, lo, hi, n] = ["value", "lo", "hi", "n"].map(textIn).map((text) => (text ? Number(text) : undefined));
    const [series, label] = ["series", "label"].map((heading) => [textIn(heading), textIn(heading).replace(/^'/, "")]);
    const names = series.flatMap((name) => label.map((each) => pointName(drawing, name, each)));
    points.want(names, cells.join(), ({ figure }) => storesPoint(figure, { value, lo, hi }) && same(n, figure.n));
  }
  points.wantAllFound();
}

/**
 * A tooltip starts with a name and a colon, and a name may have colons of its own.
 * @param {string} tooltip
 */
const namesStarting = (tooltip) => Array.from(tooltip.matchAll(/:/g), ({ index }) => tooltip.slice(0, index).trim());

/**
 * "25% n=24", or either half of it.
 * @type {(text: string, figure: Figure) => boolean}
 */
function printsPoint(text, figure) {
  const n = quantity(figure.n);
  return says(text, text.startsWith("n=") ? [n] : [shownValue(figure), perhaps(n)]);
}

/**
 * A picture has a group with a tooltip for each point. Its numbers are drawn in that group or just after it, or else
 * all are listed at the end in the same order.
 * @type {(page: Page, drawing: Drawing, picture: Tag) => void}
 */
function checkPictureNumbers(page, drawing, picture) {
  const finder = new PointFinder(page, drawing);
  /** @type {Drawn[][]} for each tooltip, the points that it may be about */
  const described = [];
  /** @type {{tag: Tag, after: number}[]} */
  const numbers = [];
  for (const tag of findAll(picture, "[role],text")) {
    if (tag.name !== "text") {
      const tooltip = textOf(find(tag, "title"));
      described.push(finder.want(namesStarting(tooltip), tooltip, (point) => says(tooltip, tooltipOf(drawing, point))));
    } else if (find(tag, "tspan")) {
      numbers.push({ tag, after: described.length - 1 });
    }
  }
  finder.wantAllFound();

  const areListed = numbers.length === described.length && numbers[0]?.after === described.length - 1;
  for (const [i, { tag, after }] of numbers.entries()) {
    const figures = described[areListed ? i : after]?.map(({ figure }) => figure) ?? [];
    const text = textOf(tag);
    const isOwn = (/** @type {Figure} */ figure) => printsPoint(text, figure);
    if (figures.length > 0 && !figures.some(isOwn)) page.differs(figures[0], describePart("display", figures[0]), text);
  }
}

/** @type {(page: Page, drawing: Drawing, bytes: Bytes) => void} */
function checkPicture(page, drawing, bytes) {
  const picture = asMarkup(bytes);
  const subject = about(drawing.title);
  page.wantText(subject, find(picture, "title"), drawing.title);
  checkPictureNumbers(page, drawing, picture);

  // A picture breaks its lines where it must, even inside a word.
  const unspaced = (/** @type {string} */ text) => plainText(text).replaceAll(" ", "");
  const words = unspaced(textOf(picture, "title"));
  for (const caption of [drawing.title, ...drawing.captions]) {
    if (caption && !words.includes(unspaced(caption))) page.differs(subject, caption, "other words");
  }
}

/**
 * @typedef {{category: number, value: number, lo?: number, hi?: number, text: string, n?: string,
 *   interval?: string}} ExploredMark
 * @typedef {{categories: string[], series: {name: string, marks: ExploredMark[]}[]}} Explored
 */

/** @type {(page: Page, drawing: Drawing, explored: Explored | undefined) => void} */
function checkExplored(page, drawing, explored) {
  const points = new PointFinder(page, drawing);
  for (const { name, marks } of explored?.series ?? []) {
    for (const mark of marks) {
      const shown = [mark.text, mark.n, mark.interval].join(" ");
      const names = [pointName(drawing, name, explored?.categories[mark.category] ?? "")];
      points.want(names, JSON.stringify(mark), ({ figure }) => {
        return storesPoint(figure, mark) && says(shown, [shownValue(figure), quantity(figure.n), boundsOf(figure)]);
      });
    }
  }
  points.wantAllFound();
}

/**
 * The script is read and never run. It has a line of JSON for each chart.
 * @type {(page: Page, drawings: Drawing[], bytes: Bytes) => void}
 */
function checkExploreScript(page, drawings, bytes) {
  const lines = asText(bytes).split("\n");
  const entries = lines.filter((line) => line.startsWith('"')).map((line) => line.replace(/,$/, ""));
  const options = JSON.parse(`{${entries.join()}}`);
  for (const drawing of drawings) checkExplored(page, drawing, own(options, drawing.path)?.recount);
}

/** @param {Recount} run */
export async function checkChartFiles(run) {
  const drawings = drawingsOf(run);
  if (drawings.length === 0) return;

  const files = drawings.flatMap((drawing) => [
    { path: `${drawing.path}.csv`, drawing, check: checkChartCSV },
    { path: `${drawing.path}.svg`, drawing, check: checkPicture },
  ]);
  for (let i = 0; i < files.length; i += DOWNLOADS_AT_ONCE) {
    const batch = files.slice(i, i + DOWNLOADS_AT_ONCE);
    const loaded = await Promise.all(batch.map(({ path }) => run.files.openInside(path, (bytes) => bytes)));
    for (const [at, { path, drawing, check }] of batch.entries()) {
      if (loaded[at]) await check(new Page(run, path), drawing, loaded[at]);
    }
  }
  await run.files.open("explore.js", (bytes) => checkExploreScript(new Page(run, "explore.js"), drawings, bytes));
}
