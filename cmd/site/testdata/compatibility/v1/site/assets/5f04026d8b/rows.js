// The rows behind one figure, as a table with a filter and pages.
import { element, number, plural } from "./dom.js";

/**
 * @typedef {import("./recount.js").Row} Row
 * @typedef {import("./recount.js").Value} Value
 * @typedef {import("./recount.js").Recipe} Recipe
 * @typedef {import("./recount.js").Evidence} Evidence
 * @typedef {{label: string, field?: string, value(row: Row, index: number): Value | undefined}} Column
 */

const PAGE = 10;
const LARGE = 2e6; // bytes, from which rows are fetched only when the reader asks
const LONG = 40; // characters, from which a cell wraps

/** @param {string} path in the study's folder */
export async function load(path) {
  const response = await fetch(path.split("/").map(encodeURIComponent).join("/"));
  if (!response.ok) throw new Error(`${path} gave HTTP ${response.status}`);
  return response.arrayBuffer();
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
  const status = element("p", { className: "note", role: "status" }, "Loading the rows…");
  const section = element("div", { className: "rows" }, element("h3", {}, "The rows behind it"), status);
  /** @param {number} bytes */
  const agree = (bytes) =>
    new Promise((resolve) => {
      const onclick = () => {
        button.remove();
        status.textContent = "Loading the rows…";
        resolve(undefined);
      };
      const button = element("button", { type: "button", className: "plain", onclick }, `Load ${(bytes / 1e6).toFixed(1)} MB of rows`);
      status.textContent = "This data set is large.";
      section.append(button);
    });
  select(figure, agree).then(
    (selection) => {
      if (selection) section.append(...browser(selection.rows, selection.columns, status));
      else status.textContent = "The author has not published these rows.";
    },
    (error) => (status.textContent = `The rows could not be loaded: ${error.message}`),
  );
  return section;
}

/**
 * @param {string} figure
 * @param {(bytes: number) => Promise<unknown>} agree resolves once the reader wants a large download
 */
async function select(figure, agree) {
  const { loadRows, selectRows } = await import("./recount.js");
  evidence ??= /** @type {Evidence} */ (JSON.parse(new TextDecoder().decode(await load("evidence.json"))));
  const recipe = evidence.figures.find(({ id }) => id === figure)?.recipe;
  const dataSet = evidence.data.find(({ name }) => name === recipe?.data);
  if (!recipe || !dataSet?.rows) return undefined;
  if (!loaded.has(dataSet.name) && dataSet.rows.jsonl.bytes > LARGE) await agree(dataSet.rows.jsonl.bytes);
  const all = loaded.get(dataSet.name) ?? (await loadRows(load, dataSet));
  loaded.set(dataSet.name, all);

  const side = selectRows(all, recipe.where);
  /** @type {Column[]} */
  const columns = [{ label: "File and line", value: (row) => `${row._file}:${row._line}` }];
  if (recipe.as) columns.push({ label: "Side", value: (_, index) => (index < side.length ? "measured" : "baseline") });
  for (const field of fieldsInOrder(recipe, dataSet.columns)) {
    const labels = new Map(Object.hasOwn(evidence.labels ?? {}, field) ? evidence.labels?.[field].map(({ value, label }) => [value, label]) : []);
    columns.push({ label: field, field, value: (row) => labels.get(row[field]) ?? row[field] });
  }
  return { rows: recipe.as ? side.concat(selectRows(all, recipe.baseline)) : side, columns };
}

/**
 * What the figure measures comes first, then what selects its rows, then the rest.
 * @param {Recipe} recipe
 * @param {string[]} fields
 */
function fieldsInOrder({ measure, where }, fields) {
  const first = [measure.field, measure.of, measure.per, measure.any, measure.by, measure.task, measure.cluster, ...Object.keys(where ?? {})];
  return new Set([...first, ...fields].filter((field) => field !== undefined).filter((field) => fields.includes(field)));
}

/** @param {Value | undefined} value */
function cell(value) {
  if (value === null || value === undefined) return element("td", { className: "absent" }, "missing");
  return element("td", { className: typeof value === "number" ? "num" : String(value).length > LONG ? "long" : "" }, String(value));
}

/**
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @param {HTMLElement} status
 */
function browser(rows, columns, status) {
  const valuesOf = (/** @type {number} */ index) => columns.map((column) => column.value(rows[index], index));
  let matching = [...rows.keys()];
  let start = 0;

  const body = element("tbody", {});
  const pager = (/** @type {string} */ name, /** @type {number} */ step) =>
    element("button", { type: "button", className: "plain", onclick: () => show(start + step) }, name);
  const [previous, next] = [pager("Previous", -PAGE), pager("Next", PAGE)];

  /** @param {number} from */
  function show(from) {
    if (from < 0 || (from > 0 && from >= matching.length)) return;
    start = from;
    const shown = matching.slice(start, start + PAGE);
    body.replaceChildren(...shown.map((index) => element("tr", {}, ...valuesOf(index).map(cell))));
    const among = matching.length === rows.length ? plural(rows.length, "row") : `${number(matching.length)} matching, among ${plural(rows.length, "row")}`;
    status.textContent = shown.length ? `${number(start + 1)} to ${number(start + shown.length)} of ${among}` : `None of ${plural(rows.length, "row")}`;
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(start + PAGE >= matching.length);
  }

  const filter = element("input", { type: "search", ariaLabel: "Filter the rows", placeholder: "Filter the rows" });
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    matching = [...rows.keys()].filter((index) => {
      const shown = valuesOf(index).map((value) => String(value ?? "missing").toLowerCase());
      return words.every((word) => {
        const at = columns.findIndex(({ label }) => word.startsWith(`${label.toLowerCase()}=`));
        if (at < 0) return shown.some((text) => text.includes(word));
        // A whole value, as labelled or as the rows have it: rep=1 is not rep=10.
        const { label, field } = columns[at];
        const wanted = word.slice(label.length + 1);
        return wanted === "" || wanted === shown[at] || (field !== undefined && wanted === String(rows[index][field]).toLowerCase());
      });
    });
    show(0);
  });

  const headings = columns.map((column) => {
    const numeric = rows.slice(0, PAGE).some((row, index) => typeof column.value(row, index) === "number");
    return element("th", { scope: "col", className: numeric ? "num" : "" }, column.label);
  });
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
  const bar = element("div", { className: "bar" }, filter, status, previous, next);
  show(0);
  return [bar, element("div", { className: "scroller", role: "group", tabIndex: 0, ariaLabel: "Rows" }, table)];
}
