// The downloads of each table, held against its page, which is held against the rows. exporting.md describes them.
import { about } from "./common.js";
import { attributeOf, findAll, textOf } from "./markup.js";
import { same } from "./printed.js";
import { columnsOfBoard, columnsOnPage } from "./table-cells.js";
import { asExported, asSetInLaTeX, readLaTeXTable, readMarkdownTable } from "./table-formats.js";
import { asText, forEachRecord } from "./text.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Exact, ExportedColumn } from "./table-cells.js" */
/** @import { ReadTable } from "./table-formats.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Table } from "./types.js" */

/**
 * A table on its page, with the numbers of each text that stands around it.
 * @typedef {{title: string, columns: ExportedColumn[], around: string[][]}} ShownTable
 * @typedef {(text: string, shown: string) => string} Comparable
 */

const numbersOf = (/** @type {string} */ text) => [...(text.match(/\d+(?:[.,]\d+)*/g) ?? [])];

/**
 * Wants the numbers of some words to be those of whole texts around the table, one text after another.
 * @type {(file: Page, table: ShownTable, words: string) => void}
 */
function wantWordsOfPage(file, { title, around }, words) {
  const numbers = numbersOf(words);
  const reached = new Set([0]);
  for (const at of reached) {
    const following = around.filter((text) => text.every((number, i) => number === numbers[at + i]));
    for (const text of following) reached.add(at + text.length);
  }
  if (!reached.has(numbers.length)) file.differs(about(title), "the numbers of the notes on the page", words);
}

/** @type {(file: Page, table: ShownTable, found: string[], column: ExportedColumn, comparable: Comparable) => void} */
function checkExportedColumn(file, { title }, found, { label, cells }, comparable) {
  file.wantEach(about(title), found, [label, ...cells.map(({ text }) => text)], (text, shown, row) => {
    const fair = shown === "" ? ["", "–"] : [shown];
    if (fair.some((each) => comparable(each, shown) === comparable(text, shown))) return;
    file.differs(about(`${title}, ${label}, row ${row}`), shown, text);
  });
}

/**
 * Each panel after the first starts with some columns that name the rows, and then goes on.
 * @type {(file: Page, table: ShownTable, read: ReadTable, comparable: Comparable) => void}
 */
function checkReadTable(file, table, { panels, words }, comparable) {
  const [first = [], ...later] = panels.map((rows) => rows[0].map((_, j) => rows.map((cells) => cells[j] ?? "")));
  const names = (first.length + later.flat().length - table.columns.length) / later.length;
  for (const repeated of later.flatMap((panel) => panel.slice(0, names))) {
    const isOfFirst = first.some((column) => column.join() === repeated.join());
    if (!isOfFirst) file.differs(about(table.title), "the names of the rows", repeated.join());
  }

  const columns = [...first, ...later.flatMap((panel) => panel.slice(names))];
  file.wantEach(about(table.title), columns, table.columns, (found, column) => {
    checkExportedColumn(file, table, found, column, comparable);
  });
  for (const text of words) wantWordsOfPage(file, table, text);
}

/** @type {(keyof Exact)[]} */
const EXACT_DETAILS = ["k", "n", "lo", "hi", "level"];

/**
 * The columns of a CSV for one of its table, each with the end of its heading.
 * @type {(column: ExportedColumn) => {label: string, ending: string, fields: unknown[]}[]}
 */
function csvColumnsOf({ label, cells }) {
  const has = (/** @type {keyof Exact} */ name) => cells.some(({ exact }) => typeof exact[name] === "number");
  /** @type {(name: keyof Exact, ending?: string) => {label: string, ending: string, fields: unknown[]}} */
  const exactly = (name, ending = ` (${name})`) => ({ label, ending, fields: cells.map(({ exact }) => exact[name]) });
  const texts = has("value")
    ? [exactly("value", ""), { label, ending: " (shown)", fields: cells.map(({ text }) => text || "–") }]
    : [{ label, ending: "", fields: cells.map(({ text, href }) => href || text) }];
  return [...texts, ...EXACT_DETAILS.filter(has).map((name) => exactly(name))];
}

/**
 * A text may have gained an apostrophe.
 * @type {(field: string, expected: unknown) => boolean}
 */
function holdsField(field, expected) {
  if (typeof expected !== "string") return same(field === "" ? undefined : Number(field), expected);
  return [field, field.replace(/^'/, "")].some((text) => asExported(text) === asExported(expected));
}

/** The title, study, source and notice. */
const LAST_CSV_COLUMNS = 4;

/** @type {(file: Page, table: ShownTable, bytes: Bytes) => Promise<void>} */
async function checkTableCSV(file, table, bytes) {
  /** @type {string[][]} */
  const records = [];
  await forEachRecord(bytes, (cells) => records.push(cells));
  const [headings, ...lines] = records;
  const subject = about(table.title);

  const columns = table.columns.flatMap(csvColumnsOf);
  file.wantEach(subject, headings.slice(0, -LAST_CSV_COLUMNS), columns, (heading, { label, ending, fields }, j) => {
    const start = heading.endsWith(ending) ? heading.slice(0, heading.length - ending.length) : "";
    const unnumbered = start.replace(/ ?\d+$/, ""); // as it is where a heading is taken
    if (!holdsField(start, label) && !holdsField(unnumbered, label)) file.differs(subject, label + ending, heading);
    file.wantEach(subject, lines, fields, (line, field, i) => {
      if (holdsField(line[j] ?? "", field)) return;
      file.differs(about(`${table.title}, ${heading}, row ${i + 1}`), String(field ?? ""), line[j]);
    });
  });
  for (const words of new Set(lines.flatMap((line) => line.slice(columns.length)))) wantWordsOfPage(file, table, words);
}

/** @type {(file: Page, table: ShownTable, path: string, bytes: Bytes) => unknown} */
function checkTableFile(file, table, path, bytes) {
  if (path.endsWith(".csv")) return checkTableCSV(file, table, bytes);
  if (path.endsWith(".md")) return checkReadTable(file, table, readMarkdownTable(asText(bytes)), asExported);
  return checkReadTable(file, table, readLaTeXTable(asText(bytes), table.columns[0].cells.length), asSetInLaTeX);
}

/** @type {(page: Page, frame: Tag, table: Table) => ShownTable} */
function shownTable({ run }, frame, table) {
  const board = run.evidence.leaderboards?.find((each) => each.table === table.id);
  const keys = table.columns.map(({ key }) => key);
  const paragraphs = findAll(frame, "figcaption,.key,.credits p").map((tag) => textOf(tag, ".caution"));
  const findings = (run.evidence.findings ?? []).map(({ message }) => message);
  return {
    title: table.title,
    columns: board ? columnsOfBoard(run, frame, board) : columnsOnPage(run, frame, table, keys),
    around: [table.title, run.study.title, ...paragraphs, ...findings].map(numbersOf),
  };
}

/**
 * Reads the files that the page links. An older site has none.
 * @param {Page} page
 */
export async function checkTableFiles(page) {
  const { run } = page;
  for (const table of run.study.tables) {
    const frame = page.byId.get(`table.${table.id}`);
    const paths = findAll(frame, ".table-files a").map((link) => attributeOf(link, "href"));
    if (!frame || paths.length === 0) continue;

    const shown = shownTable(page, frame, table);
    const loaded = await Promise.all(paths.map((path) => run.files.openInside(path, (bytes) => bytes)));
    for (const [at, path] of paths.entries()) {
      if (loaded[at]) await checkTableFile(page.copyAt(path), shown, path, loaded[at]);
    }
  }
}
