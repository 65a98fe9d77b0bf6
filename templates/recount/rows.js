// Selecting and grouping rows, and reading their values.
import { groupBy, own } from "./common.js";
/** @import { Filter, Row, Value } from "./types.js" */

/** @type {(row: Row, field?: string) => Value} */
export function valueOf(row, field = "") {
  const found = row[field];
  // No object inherits one of these, so most values need no slower look.
  if (typeof found === "string" || typeof found === "number" || typeof found === "boolean") return found;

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

/**
 * The one value that some rows have in a field.
 * @type {(rows: Row[], field: string) => Value}
 */
export function onlyValue(rows, field) {
  const [value, ...others] = new Set(rows.map((row) => valueOf(row, field)));
  if (others.length > 0) throw new Error(`a group has several values of ${field}`);
  return value;
}

export const isBlank = (/** @type {Value} */ value) => value === null || String(value).trim() === "";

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
  if (tests.length === 0) return [...rows];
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
