// The files that repeat a chart's numbers: its CSV and SVG downloads, and the options behind Explore.
import { checkPicture } from "./chart-pictures.js";
import { claimsWith } from "./claims.js";
import { about, own } from "./common.js";
import { storedBounds } from "./document.js";
import { drawingsOf, pointName } from "./drawings.js";
import { Page } from "./page.js";
import { PointFinder } from "./point-finder.js";
import { same, stored } from "./printed.js";
import { asText, forEachRecord } from "./text.js";
import { boundsOf, quantity, says, shownValue } from "./wording.js";
/** @import { Drawing } from "./drawings.js" */
/** @import { Recount } from "./run.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Figure, Interval } from "./types.js" */

/** Browsers open about this many connections to one host. */
const DOWNLOADS_AT_ONCE = 6;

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

  const disputeWords = claimsWith(page.run, "disputed").flatMap(({ name, printed, reason }) => [name, printed, reason]);
  const points = new PointFinder(page, drawing);
  for (const cells of lines) {
    const textIn = (/** @type {string} */ heading) => cells[headings.indexOf(heading)] ?? "";
    const [value, lo, hi, n] = ["value", "lo", "hi", "n"].map(textIn).map((text) => (text ? Number(text) : undefined));
    const [series, label] = ["series", "label"].map((heading) => [textIn(heading), textIn(heading).replace(/^'/, "")]);
    const names = series.flatMap((name) => label.map((each) => pointName(drawing, name, each)));
    page.wantKnown(about(drawing.title), textIn("series"), drawing.legendWords);
    page.wantKnown(about(drawing.title), textIn("disputed"), disputeWords);
    points.want(names, cells.join(), ({ figure }) => storesPoint(figure, { value, lo, hi }) && same(n, figure.n));
  }
  points.wantAllFound();
}

/**
 * @typedef {{category: number, value: number, lo?: number, hi?: number, text: string, n?: string,
 *   interval?: string}} ExploredMark
 * @typedef {{categories: string[], series: {name: string, marks: ExploredMark[]}[], title: string,
 *   interval: string, equivalence?: {margin: number, interval: Interval, caption: string}}} Explored
 */

/** @type {(page: Page, drawing: Drawing, explored: Explored) => void} */
function checkExploredCaptions(page, drawing, { title, interval, equivalence }) {
  const subject = about(drawing.title);
  page.wantText(subject, title, drawing.title);
  page.wantKnown(subject, `${interval} ${equivalence?.caption}`, [], drawing.legendNumbers);
  if (!equivalence) return;
  const { margin, ci90 } = drawing.comparison ?? {};
  page.wantText(subject, `${equivalence.margin}, ${equivalence.interval}`, `${margin}, ${ci90}`);
}

/** @type {(page: Page, drawing: Drawing, explored: Explored | undefined) => void} */
function checkExplored(page, drawing, explored) {
  if (explored) checkExploredCaptions(page, drawing, explored);
  const points = new PointFinder(page, drawing);
  for (const { name, marks } of explored?.series ?? []) {
    page.wantKnown(about(drawing.title), name, drawing.legendWords);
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
