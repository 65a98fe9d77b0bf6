// The rows behind one figure, as a table with a filter and pages.
import { element, number, plainButton, plural } from "./dom.js";

/**
 * @typedef {import("./recount.js").Row} Row
 * @typedef {import("./recount.js").Value} Value
 * @typedef {import("./recount.js").Recipe} Recipe
 * @typedef {import("./recount.js").Evidence} Evidence
 * @typedef {{label: string, field?: string, value(row: Row, index: number): Value | undefined}} Column
 * @typedef {{rows: Row[], columns: Column[]}} Selection
 */

const PAGE = 10;
const LARGE = 2e6; // bytes, from which rows are fetched only when the reader asks
const LONG = 40; // characters, from which a cell wraps
const LOADING = "Loading the rows…";

/** @param {string} path in the study's folder */
async function load(path) {
  const response = await fetch(path.split("/").map(encodeURIComponent).join("/"));
  if (!response.ok) throw new Error(`${path} gave HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string} path in the study's folder */
export async function loadText(path) {
  return new TextDecoder().decode(await load(path));
}

/** @type {Evidence | undefined} */
let evidence;
/** @type {Map<string, Row[]>} by data set */
const loaded = new Map();

/**
 * Fills in once the rows have come.
 * @param {string} figure
 */
export function rowsBehind(figure) {
  const status = element("p", { className: "note", role: "status" }, LOADING);
  const section = element("div", { className: "rows" }, element("h3", {}, "The rows behind it"), status);

  /** @param {Selection | undefined} selection */
  function show(selection) {
    if (selection) section.append(...pagedTable(selection, status));
    else status.textContent = "The author has not published these rows.";
  }

  /** @param {Error} error */
  function complain(error) {
    status.textContent = `The rows could not be loaded: ${error.message}`;
  }

  select(figure, (bytes) => askToLoad(bytes, status)).then(show, complain);
  return section;
}

/**
 * Resolves once the reader wants a large download.
 * @param {number} bytes
 * @param {HTMLElement} status
 * @returns {Promise<void>}
 */
function askToLoad(bytes, status) {
  return new Promise((resolve) => {
    const button = plainButton(`Load ${(bytes / 1e6).toFixed(1)} MB of rows`, () => {
      button.remove();
      status.textContent = LOADING;
      resolve();
    });
    status.textContent = "This data set is large.";
    status.after(button);
  });
}

/**
 * @param {string} figure
 * @param {(bytes: number) => Promise<void>} ask is awaited before a large download
 * @returns {Promise<Selection | undefined>} nothing where the rows are not published
 */
async function select(figure, ask) {
  const { loadRows, selectRows } = await import("./recount.js");
  evidence ??= /** @type {Evidence} */ (JSON.parse(await loadText("evidence.json")));
  const recipe = evidence.figures.find(({ id }) => id === figure)?.recipe;
  const dataSet = evidence.data.find(({ name }) => name === recipe?.data);
  if (!recipe || !dataSet?.rows) return undefined;

  const { bytes } = dataSet.rows.jsonl;
  if (!loaded.has(dataSet.name) && bytes > LARGE) await ask(bytes);
  const all = loaded.get(dataSet.name) ?? (await loadRows(load, dataSet));
  loaded.set(dataSet.name, all);

  const measured = selectRows(all, recipe.where);
  const baseline = recipe.as ? selectRows(all, recipe.baseline) : [];

  /** @type {Column[]} */
  const columns = [{ label: "File and line", value: (row) => `${row._file}:${row._line}` }];
  if (recipe.as) {
    columns.push({ label: "Side", value: (_, index) => (index < measured.length ? "measured" : "baseline") });
  }
  for (const field of fieldsInOrder(recipe, dataSet.columns)) columns.push(fieldColumn(field, evidence.labels ?? {}));
  return { rows: measured.concat(baseline), columns };
}

/**
 * What the figure measures comes first, then what selects its rows, then the rest.
 * @param {Recipe} recipe
 * @param {string[]} fields
 */
function fieldsInOrder({ measure, where }, fields) {
  const measured = [measure.field, measure.of, measure.per, measure.any, measure.by, measure.task, measure.cluster];
  const named = [...measured, ...Object.keys(where ?? {})].filter((field) => field !== undefined);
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

/** @type {(selection: Selection, index: number) => (Value | undefined)[]} */
function valuesAt({ rows, columns }, index) {
  return columns.map((column) => column.value(rows[index], index));
}

/**
 * Whether a row has all the words of a filter. A word may name its column, as in "model=small".
 * @type {(selection: Selection, index: number, words: string[]) => boolean}
 */
function hasWords(selection, index, words) {
  const { rows, columns } = selection;
  const shown = valuesAt(selection, index).map((value) => String(value ?? "missing").toLowerCase());
  return words.every((word) => {
    const named = columns.findIndex(({ label }) => word.startsWith(`${label.toLowerCase()}=`));
    if (named < 0) return shown.some((text) => text.includes(word));

    // A whole value, as labelled or as the rows have it: rep=1 is not rep=10.
    const { label, field } = columns[named];
    const wanted = word.slice(label.length + 1);
    if (wanted === "" || wanted === shown[named]) return true;
    return field !== undefined && wanted === String(rows[index][field]).toLowerCase();
  });
}

/** @param {Value | undefined} value */
function cell(value) {
  if (value === null || value === undefined) return element("td", { className: "absent" }, "missing");
  const text = String(value);
  if (typeof value === "number") return element("td", { className: "num" }, text);
  return element("td", { className: text.length > LONG ? "long" : "" }, text);
}

/** @param {Selection} selection */
function tableHead({ rows, columns }) {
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
    body.replaceChildren(...shown.map((index) => element("tr", {}, ...valuesAt(selection, index).map(cell))));
    status.textContent = describePage(start, matching.length, rows.length);
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(start + PAGE >= matching.length);
  }

  const filter = element("input", { type: "search", ariaLabel: "Filter the rows", placeholder: "Filter the rows" });
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    matching = [...rows.keys()].filter((index) => hasWords(selection, index, words));
    show(0);
  });

  const table = element("table", {}, tableHead(selection), body);
  const bar = element("div", { className: "bar" }, filter, status, previous, next);
  show(0);
  return [bar, element("div", { className: "scroller", role: "group", tabIndex: 0, ariaLabel: "Rows" }, table)];
}
