// The files that repeat a chart's numbers: its CSV and SVG downloads, and the options behind Explore.
import { checkPicture } from "./chart-pictures.js";
import { claimsWith } from "./claims.js";
import { about, own } from "./common.js";
import { recordsOf } from "./csv-records.js";
import { storedBounds } from "./document.js";
import { drawingsOf, pointName } from "./drawings.js";
import { Page } from "./page.js";
import { PointFinder } from "./point-finder.js";
import { same, stored } from "./printed.js";
import { checkExploredScatter, checkScatterCSV, checkScatterPicture } from "./scatter-files.js";
import { scattersOf } from "./scatters.js";
import { asText } from "./text.js";
import { boundsOf, quantity, says, shownValue } from "./wording.js";
/** @import { CSVRecord } from "./csv-records.js" */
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
export function storesPoint(figure, { value, lo, hi }) {
  const bounds = storedBounds(figure);
  return same(value, stored(Number(figure.value), figure)) && same(lo, bounds[0]) && same(hi, bounds[1]);
}

/** @type {(page: Page, title: string, record: CSVRecord) => void} */
export function wantDisputeWords(page, title, record) {
  const words = claimsWith(page.run, "disputed").flatMap(({ name, printed, reason }) => [name, printed, reason]);
  page.wantKnown(about(title), record.text("disputed"), words);
}

/** @type {(page: Page, drawing: Drawing, bytes: Bytes) => Promise<void>} */
async function checkChartCSV(page, drawing, bytes) {
  const [series, label] = drawing.isHeatMap ? ["column", "row"] : ["series", "label"];
  const points = new PointFinder(page, drawing);
  for (const record of await recordsOf(bytes)) {
    const [value, lo, hi, n] = ["value", "lo", "hi", "n"].map(record.number);
    const labels = record.names(label);
    const names = record.names(series).flatMap((name) => labels.map((each) => pointName(drawing, name, each)));
    page.wantKnown(about(drawing.title), record.text(series), drawing.legendWords);
    wantDisputeWords(page, drawing.title, record);
    points.want(names, record.line, ({ figure }) => storesPoint(figure, { value, lo, hi }) && same(n, figure.n));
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
 * The checks of one chart's downloads, whose path is given without an extension, and of its entry in explore.js.
 * @typedef {(page: Page, bytes: Bytes) => unknown} CheckFile
 * @typedef {{path: string, csv: CheckFile, svg: CheckFile, explored: (page: Page, entry: any) => void}} Outputs
 */

/** @type {(run: Recount) => Outputs[]} */
function outputsOf(run) {
  /** @type {Outputs[]} */
  const ofDrawings = drawingsOf(run).map((drawing) => ({
    path: drawing.path,
    csv: (page, bytes) => checkChartCSV(page, drawing, bytes),
    svg: (page, bytes) => checkPicture(page, drawing, bytes),
    explored: (page, entry) => checkExplored(page, drawing, entry),
  }));
  /** @type {Outputs[]} */
  const ofScatters = scattersOf(run).map((scatter) => ({
    path: `charts/${scatter.plot.id}`,
    csv: (page, bytes) => checkScatterCSV(page, scatter, bytes),
    svg: (page, bytes) => checkScatterPicture(page, scatter, bytes),
    explored: (page, entry) => checkExploredScatter(page, scatter, entry),
  }));
  return [...ofDrawings, ...ofScatters];
}

/**
 * The script is read and never run. It has a line of JSON for each chart.
 * @type {(page: Page, charts: Outputs[], bytes: Bytes) => void}
 */
function checkExploreScript(page, charts, bytes) {
  const lines = asText(bytes).split("\n");
  const entries = lines.filter((line) => line.startsWith('"')).map((line) => line.replace(/,$/, ""));
  const options = JSON.parse(`{${entries.join()}}`);
  for (const { path, explored } of charts) explored(page, own(options, path)?.recount);
}

/** @param {Recount} run */
export async function checkChartFiles(run) {
  const charts = outputsOf(run);
  if (charts.length === 0) return;

  const files = charts.flatMap(({ path, csv, svg }) => [
    { path: `${path}.csv`, check: csv },
    { path: `${path}.svg`, check: svg },
  ]);
  for (let i = 0; i < files.length; i += DOWNLOADS_AT_ONCE) {
    const batch = files.slice(i, i + DOWNLOADS_AT_ONCE);
    const loaded = await Promise.all(batch.map(({ path }) => run.files.openInside(path, (bytes) => bytes)));
    for (const [at, { path, check }] of batch.entries()) {
      if (loaded[at]) await check(new Page(run, path), loaded[at]);
    }
  }
  await run.files.open("explore.js", (bytes) => checkExploreScript(new Page(run, "explore.js"), charts, bytes));
}
