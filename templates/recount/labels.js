// Holds the words that name a figure against the rows that its recipe selects.
import { groupBy, isSameJSON, onceEach, own } from "./common.js";
/** @import { Recount } from "./run.js" */
/** @import { Comparison, Figure, Labels, Recipe, Table, Value } from "./types.js" */

/** @param {number} value */
function withoutExponent(value) {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(value)) ?? [];
  if (!exponent) return String(value);

  const digits = first + rest;
  const power = Number(exponent);
  if (power < 0) return `${sign}0.${"0".repeat(-power - 1)}${digits}`;
  return sign + digits.padEnd(power + 1, "0");
}

/** @param {Value} value */
export const valueAsText = (value) => (typeof value === "number" ? withoutExponent(value) : String(value));

const labelsByValue = onceEach(
  (/** @type {Labels[string]} */ list) => new Map(list.map(({ value, label }) => [value, label])),
);

/** @type {(labels: Labels, field: string, value: Value) => string | undefined} */
export function labelOf(labels, field, value) {
  const list = own(labels, field);
  return list && labelsByValue(list).get(value);
}

/**
 * What a chart or table calls the rows that have a value.
 * @type {(labels: Labels, field: string, value: Value) => string}
 */
export function nameOf(labels, field, value) {
  const label = labelOf(labels, field, value);
  if (label !== undefined) return label;
  if (value === null) return "(missing)";
  const text = valueAsText(value);
  return text.trim() === "" ? "(empty)" : text;
}

/**
 * The name of each value that a recipe holds a field to.
 * @type {(figure: Figure, labels: Labels) => Map<string, string>}
 */
function selectedNames({ recipe }, labels) {
  const held = Object.entries(recipe?.where ?? {}).filter(([, values]) => values.length === 1);
  return new Map(held.map(([field, [value]]) => [field, nameOf(labels, field, value)]));
}

/**
 * Finds names that have changed places among figures that stand side by side: "Haiku" on the rows of Sonnet, and
 * "Sonnet" on those of another. A label in the author's own words names no one's rows, and so passes.
 * @type {(run: Recount, neighbours: Figure[], wordsOf: (figure: Figure) => string[]) => void}
 */
function checkNeighbours(run, neighbours, wordsOf) {
  const keyOf = (/** @type {string[]} */ ...parts) => JSON.stringify(parts);
  const unnamed = neighbours.flatMap((figure) => {
    const selected = selectedNames(figure, run.labels);
    const words = wordsOf(figure);
    const spareWords = words.filter((word) => ![...selected.values()].includes(word));
    const lacking = [...selected].filter(([, name]) => !words.includes(name));
    return lacking.map(([field, name]) => ({ figure, field, name, spareWords }));
  });
  const lost = new Set(unnamed.map(({ field, name }) => keyOf(field, name)));
  const stray = new Set(unnamed.flatMap(({ field, spareWords }) => spareWords.map((word) => keyOf(field, word))));

  for (const { figure, field, name, spareWords } of unnamed) {
    const borne = spareWords.find((word) => lost.has(keyOf(field, word)));
    const isSwapped = borne !== undefined && stray.has(keyOf(field, name));
    if (isSwapped) run.reporter(figure)(`evidence.json: its label for ${field}`, name, borne);
  }
}

/** @type {(run: Recount, table: Table) => void} */
function checkTableLabels(run, table) {
  const cells = run.figuresIn("table", table.id);
  for (const column of groupBy(cells, ({ place }) => place.column).values()) {
    checkNeighbours(run, column, ({ headings }) => Object.values(headings ?? {}));
  }

  const labels = new Map(table.columns.map(({ key, label = "" }) => [key, label]));
  const labelAbove = (/** @type {Figure} */ { place }) => labels.get(place.column ?? "") ?? "";
  for (const row of groupBy(cells, ({ place }) => place.row).values()) {
    checkNeighbours(run, row, (figure) => namesInHeading(labelAbove(figure)));
  }
  for (const figure of cells) checkName(run, figure, labelAbove(figure));
}

/**
 * A column's label is a name, or the author's words and then a name: "Passed: Sonnet".
 * @param {string} label
 */
function namesInHeading(label) {
  const pieces = label.split(": ");
  return pieces.map((_, i) => pieces.slice(i).join(": "));
}

/**
 * A figure's name ends in the label that data.json gives it.
 * @type {(run: Recount, figure: Figure, label: string) => void}
 */
function checkName(run, figure, label) {
  if (!figure.name.endsWith(label)) run.reporter(figure)("data.json: its label", figure.name, label);
}

/**
 * A recipe in words must name the rows that the recipe selects.
 * @type {(run: Recount, figure: Figure) => void}
 */
function checkAccountNames(run, figure) {
  for (const [field, name] of selectedNames(figure, run.labels)) {
    if (figure.account.includes(`“${name}”`)) continue;
    run.reporter(figure)("evidence.json: account", `${field} is “${name}”`, figure.account);
  }
}

/**
 * Each side of a comparison is named by the values that set it apart from the other.
 * @type {(run: Recount, comparison: Comparison, recipe: Recipe) => void}
 */
export function checkSideNames(run, comparison, { where = {}, baseline = {} }) {
  const report = run.reporter({ id: comparison.figure, name: comparison.title });
  const fields = Object.keys(baseline).filter((field) => !isSameJSON(own(where, field), baseline[field]));
  for (const [key, filter] of /** @type {const} */ ([["side", where], ["baseline", baseline]])) {
    for (const field of fields) {
      const names = (own(filter, field) ?? []).map((value) => nameOf(run.labels, field, value)).join(" or ");
      const isNamed = names === "" || `, ${comparison[key]}, `.includes(`, ${names}, `);
      if (!isNamed) report(`evidence.json: ${key}`, names, comparison[key]);
    }
  }
}

/** @param {Recount} run */
export function checkLabels(run) {
  const { stats, charts, tables } = run.study;
  for (const { id, label } of stats) {
    for (const figure of run.figuresIn("stat", id)) checkName(run, figure, label);
  }
  for (const { id } of charts) {
    const points = run.figuresIn("chart", id);
    checkNeighbours(run, points, ({ place }) => [place.series ?? "", place.label ?? ""]);
    for (const figure of points) checkName(run, figure, figure.place.label ?? "");
  }
  for (const table of tables) checkTableLabels(run, table);
  for (const figure of run.figures.values()) checkAccountNames(run, figure);
}
