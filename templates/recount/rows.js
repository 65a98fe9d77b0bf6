// Reading rows, and selecting and grouping them.
import { groupBy, messageOf, own } from "./common.js";
/** @import { DataSet, Filter, Load, Row, Value } from "./types.js" */

/** @type {(row: Row, field?: string) => Value} */
export function valueOf(row, field = "") {
  const value = own(row, field);
  if (value === undefined) throw new Error(`the rows have no field "${field}"`);
  return value;
}

/**
 * Groups rows by a field's value, or by the JSON list of the values of several.
 * @type {(rows: Row[], ...fields: string[]) => Map<Value, Row[]>}
 */
export function splitBy(rows, ...fields) {
  if (fields.length === 1) return groupBy(rows, (row) => valueOf(row, fields[0]));
  return groupBy(rows, (row) => JSON.stringify(fields.map((field) => valueOf(row, field))));
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;

/** @param {Value} value */
export function asNumber(value) {
  if (value === null) return null;
  if (typeof value !== "string") return Number(value);

  const text = value.trim().toLowerCase();
  if (DECIMAL.test(text)) return Number(text);
  if (text === "true" || text === "yes") return 1;
  if (text === "false" || text === "no") return 0;
  throw new Error(`"${value}" is not a number`);
}

/** @param {Value} value */
export function asTruth(value) {
  const number = asNumber(value);
  if (number !== null && number !== 0 && number !== 1) throw new Error(`${value} is neither true nor false`);
  return number;
}

/**
 * The rows in which each field of the filter has one of its values, in the order read.
 * @param {Row[]} rows
 * @param {Filter} [filter]
 */
export function selectRows(rows, filter) {
  const tests = Object.entries(filter ?? {}).map(([field, values]) => ({ field, values: new Set(values) }));
  return rows.filter((row) => tests.every(({ field, values }) => values.has(valueOf(row, field))));
}

/** A data set that is grouped once for all the filters that name the same fields. */
export class Rows {
  /** @type {Map<string, Map<Value, Row[]>>} */
  groupings = new Map();

  /** @param {Row[]} all */
  constructor(all) {
    this.all = all;
  }

  /**
   * The rows come in no fixed order, which no measure needs.
   * @param {Filter} [filter]
   */
  select(filter) {
    const conditions = Object.entries(filter ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    if (conditions.length === 0) return this.all;

    const fields = conditions.map(([field]) => field);
    const allowed = conditions.map(([, values]) => values);
    const groups = this.groupedBy(fields);
    if (allowed.every((values) => values.length === 1)) {
      const wanted = allowed.map(([value]) => value);
      const key = wanted.length === 1 ? wanted[0] : JSON.stringify(wanted);
      return groups.get(key) ?? [];
    }

    const sets = allowed.map((values) => new Set(values));
    const matches = (/** @type {Row} */ row) => fields.every((field, i) => sets[i].has(row[field]));
    return [...groups.values()].filter((group) => matches(group[0])).flat();
  }

  /** @param {string[]} fields */
  groupedBy(fields) {
    const name = JSON.stringify(fields);
    const groups = this.groupings.get(name) ?? splitBy(this.all, ...fields);
    this.groupings.set(name, groups);
    return groups;
  }
}

/**
 * @param {Load} load
 * @param {string} path from evidence.json, which may not name anything outside the study's folder
 */
export async function loadInside(load, path) {
  const leadsOutside = /[\\:]/.test(path) || path.split("/").some((part) => part === "" || part === "..");
  if (leadsOutside) throw new Error("the path leads outside the study");
  return new Uint8Array(await load(path));
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes text, gzipped or not
 * @param {(line: string) => void} visit
 */
async function forEachLine(bytes, visit) {
  const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const served = new Blob([bytes]).stream();
  const plain = gzipped ? served.pipeThrough(new DecompressionStream("gzip")) : served;
  const reader = plain.pipeThrough(new TextDecoderStream()).getReader();

  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) visit(line);
  }
  if (unfinished) visit(unfinished);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes JSON Lines, gzipped or not
 * @param {string[]} columns which every row must have
 */
export async function parseRows(bytes, columns) {
  /** @type {Row[]} */
  const rows = [];
  await forEachLine(bytes, (line) => {
    try {
      const row = JSON.parse(line);
      for (const column of columns) valueOf(row, column);
      rows.push(row);
    } catch (error) {
      throw new Error(`line ${rows.length + 1}: ${messageOf(error)}`, { cause: error });
    }
  });
  return rows;
}

/**
 * The published rows of one of evidence.json's `data`, each with `_file` and `_line`. Rejects if they are withheld.
 * @param {Load} load
 * @param {DataSet} dataSet
 */
export async function loadRows(load, dataSet) {
  if (!dataSet.rows) throw new Error(`the rows of ${dataSet.name} are withheld`);
  const bytes = await loadInside(load, dataSet.rows.jsonl.path);
  return parseRows(bytes, dataSet.columns);
}
