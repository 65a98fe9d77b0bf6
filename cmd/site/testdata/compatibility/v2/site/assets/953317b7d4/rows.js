// The rows behind one figure, as a table with a filter and pages.
import { element, number, plainButton, plural } from "./dom.js";
import { filterRows } from "./row-filter.js";
import { isLoaded, loadLines } from "./study-files.js";

/**
 * @typedef {import("./recount.js").Row} Row
 * @typedef {import("./recount.js").Value} Value
 * @typedef {import("./recount.js").Recipe} Recipe
 * @typedef {import("./recount.js").Evidence} Evidence
 * @typedef {import("./recount.js").PartsIndex} PartsIndex
 * @typedef {{label: string, field?: string, value(row: Row, index: number): Value | undefined}} Column
 * @typedef {{rows: Row[], columns: Column[]}} Selection
 * @typedef {{recipe: Recipe, fields: string[], labels?: Evidence["labels"]}} RowLayout what decides the columns
 */

const PAGE = 10;
const LARGE = 2e6; // bytes, from which rows are fetched only when the reader asks
const LONG = 40; // characters, from which a cell wraps
const LOADING = "Loading the rows…";
const SYNTAX_ID = "rows.syntax";

/**
 * Fills in once the rows have come.
 * @param {Recipe} recipe
 * @param {PartsIndex} study
 * @param {URL} studyFolder
 */
export function rowsBehind(recipe, study, studyFolder) {
  const status = element("p", { className: "note", role: "status" });
  const section = element("div", { className: "rows" }, element("h3", {}, "The rows behind it"), status);

  async function fill() {
    status.textContent = LOADING;
    try {
      const selection = await select(recipe, study, studyFolder, (bytes) => askToLoad(bytes, status));
      if (selection) section.append(...pagedTable(selection, status));
      else status.textContent = "The author has not published these rows.";
    } catch (error) {
      status.textContent = `The rows could not be loaded: ${/** @type {Error} */ (error).message}`;
      await pressOf("Try again", status);
      await fill();
    }
  }

  fill();
  return section;
}

/**
 * Puts a button under the status, and resolves once the reader has pressed it.
 * @param {string} label
 * @param {HTMLElement} status
 * @returns {Promise<void>}
 */
function pressOf(label, status) {
  return new Promise((resolve) => {
    const button = plainButton(label, () => {
      button.remove();
      resolve();
    });
    status.after(button);
  });
}

/**
 * Resolves once the reader wants a large download.
 * @param {number} bytes
 * @param {HTMLElement} status
 */
async function askToLoad(bytes, status) {
  status.textContent = "This data set is large.";
  await pressOf(`Load ${(bytes / 1e6).toFixed(1)} MB of rows`, status);
  status.textContent = LOADING;
}

/**
 * @param {Recipe} recipe
 * @param {PartsIndex} study
 * @param {URL} studyFolder
 * @param {(bytes: number) => Promise<void>} ask is awaited before a large download
 * @returns {Promise<Selection | undefined>} nothing where the rows are not published
 */
async function select(recipe, study, studyFolder, ask) {
  const dataSet = study.data.find(({ name }) => name === recipe.data);
  if (!dataSet?.rows) return undefined;

  const { path, bytes } = dataSet.rows.jsonl;
  if (!isLoaded(path, studyFolder) && bytes > LARGE) await ask(bytes);
  /** @type {Row[]} */
  const all = await loadLines(path, studyFolder);

  const measured = rowsWhere(all, recipe.where);
  const baseline = recipe.as ? rowsWhere(all, recipe.baseline) : [];

  const columns = columnsOf({ recipe, fields: dataSet.columns, labels: study.labels });
  if (recipe.as) {
    columns.splice(1, 0, { label: "Side", value: (_, index) => (index < measured.length ? "measured" : "baseline") });
  }
  return { rows: measured.concat(baseline), columns };
}

/** @type {(rows: Row[], filter: Recipe["where"]) => Row[]} */
function rowsWhere(rows, filter) {
  const tests = Object.entries(filter ?? {}).map(([field, values]) => ({ field, values: new Set(values) }));
  return rows.filter((row) => tests.every(({ field, values }) => values.has(row[field])));
}

/** @type {(layout: RowLayout) => Column[]} */
export function columnsOf({ recipe, fields, labels = {} }) {
  /** @type {Column} */
  const origin = { label: "File and line", value: ({ _file, _line }) => (_file ? `${_file}:${_line}` : "absent") };
  return [origin, ...Array.from(fieldsInOrder(recipe, fields), (field) => fieldColumn(field, labels))];
}

/** @type {(measure: Recipe["measure"]) => (string | undefined)[]} */
function fieldsMeasured({ terms = {}, field, of, per, weight, upTo = {}, macro, any, by, task, cluster }) {
  const ofTerms = Object.values(terms).flatMap(fieldsMeasured);
  return [...ofTerms, field, of, per, weight, ...Object.keys(upTo), macro, any, by, task, cluster];
}

/**
 * What the figure measures comes first, then what selects its rows, then the rest.
 * @param {Recipe} recipe
 * @param {string[]} fields
 */
function fieldsInOrder({ measure, where }, fields) {
  const named = [...fieldsMeasured(measure), ...Object.keys(where ?? {})].filter((field) => field !== undefined);
  const first = named.filter((field) => fields.includes(field));
  return new Set([...first, ...fields]);
}

/**
 * @param {string} field
 * @param {NonNullable<Evidence["labels"]>} allLabels
 * @returns {Column}
 */
function fieldColumn(field, allLabels) {
  const given = Object.hasOwn(allLabels, field) ? allLabels[field] : [];
  const labels = new Map(given.map(({ value, label }) => [value, label]));
  return { label: field, field, value: (row) => labels.get(row[field]) ?? row[field] };
}

/** @type {(selection: Selection, index: number) => HTMLElement} */
export function tableRow({ rows, columns }, index) {
  return element("tr", {}, ...columns.map((column) => cell(column.value(rows[index], index))));
}

/**
 * @param {Selection} selection
 * @returns {import("./row-filter.js").FilterColumn[]}
 */
function filterColumns({ rows, columns }) {
  const spell = (/** @type {Value | undefined} */ value) => String(value ?? "missing").toLowerCase();
  return columns.map(({ label, field, value }) => ({
    name: label.toLowerCase(),
    spellings(index) {
      const shown = spell(value(rows[index], index));
      return field === undefined ? [shown] : [shown, spell(rows[index][field])];
    },
  }));
}

/**
 * Explains the filter, with an example that narrows these very rows.
 * @param {Selection} selection
 */
function filterSyntax({ rows, columns }) {
  const examples = columns
    .filter(({ field }) => field !== undefined && rows.some((row) => row[field] !== rows[0][field]))
    .map((column) => ({ name: column.label, value: column.value(rows[0], 0) ?? "missing" }));
  const shortText = examples.find(({ value }) => typeof value === "string" && value.length <= LONG);
  const { name, value } = shortText ?? examples[0] ?? { name: "column", value: "value" };

  const example = element("code", {}, `${name}=${value}`);
  const note = element("p", { id: SYNTAX_ID, className: "note" });
  note.append("Type words to search for, or a column and its exact value, as in ", example, ". ");
  note.append("Use ", element("code", {}, "!="), " to leave a value out.");
  return note;
}

/** @param {Value | undefined} value */
function cell(value) {
  if (value === null || value === undefined) return element("td", { className: "absent" }, "missing");
  const text = String(value);
  if (typeof value === "number") return element("td", { className: "num" }, text);
  return element("td", { className: text.length > LONG ? "long" : "" }, text);
}

/** @param {Selection} selection */
export function tableHead({ rows, columns }) {
  const firstPage = rows.slice(0, PAGE);
  const headings = columns.map((column) => {
    const numeric = firstPage.some((row, index) => typeof column.value(row, index) === "number");
    return element("th", { scope: "col", className: numeric ? "num" : "" }, column.label);
  });
  return element("thead", {}, element("tr", {}, ...headings));
}

/**
 * @param {number} start the index of the page's first row, among those that match
 * @param {number} matching
 * @param {number} total
 */
function describePage(start, matching, total) {
  const all = plural(total, "row");
  if (matching === 0) return `None of ${all}`;
  const range = `${number(start + 1)} to ${number(Math.min(start + PAGE, matching))}`;
  return matching === total ? `${range} of ${all}` : `${range} of ${number(matching)} matching, among ${all}`;
}

/**
 * @param {Selection} selection
 * @param {HTMLElement} status
 */
function pagedTable(selection, status) {
  const { rows } = selection;
  let matching = [...rows.keys()];
  let start = 0;

  const body = element("tbody", {});
  const previous = plainButton("Previous", () => show(start - PAGE));
  const next = plainButton("Next", () => show(start + PAGE));

  /** @param {number} from */
  function show(from) {
    const pageExists = from === 0 || (from > 0 && from < matching.length);
    if (!pageExists) return;
    start = from;
    const shown = matching.slice(start, start + PAGE);
    body.replaceChildren(...shown.map((index) => tableRow(selection, index)));
    status.textContent = describePage(start, matching.length, rows.length);
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(start + PAGE >= matching.length);
  }

  const filter = element("input", { type: "search", ariaLabel: "Filter the rows", placeholder: "Filter the rows" });
  filter.setAttribute("aria-describedby", SYNTAX_ID);
  filter.addEventListener("input", () => {
    matching = filterRows(filter.value, filterColumns(selection), [...rows.keys()]);
    show(0);
  });

  const table = element("table", {}, tableHead(selection), body);
  const bar = element("div", { className: "bar" }, filter, status, previous, next);
  const scroller = element("div", { className: "scroller", role: "group", tabIndex: 0, ariaLabel: "Rows" }, table);
  show(0);
  return [filterSyntax(selection), bar, scroller];
}
