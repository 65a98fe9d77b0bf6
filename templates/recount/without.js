// What a measure comes to without each of its units, from running sums and so in a time linear in the rows.
import { remembered } from "./common.js";
import { isOnlyRounding, sum } from "./estimators.js";
import { amounts, groupsOf, totals } from "./observations.js";
import { valueOf } from "./rows.js";
/** @import { Cluster } from "./estimators.js" */
/** @import { Observation } from "./observations.js" */
/** @import { Row, Value } from "./types.js" */

/**
 * @typedef {Value | Row} Unit what is left out at one time: the rows that have a value, such as a task, or one row
 * @typedef {(row: Row) => Unit} UnitOf
 * @typedef {(unitOf: UnitOf) => Map<Unit, number>} Without
 *   Gives the value without each unit that has a row that counts. It is NaN where there is none.
 */

/** @type {UnitOf} */
const eachRow = (row) => row;

/** @type {(field: string) => UnitOf} */
const valuesOf = remembered((field) => (row) => valueOf(row, field));

/**
 * The units are the values of a field, or else single rows. One field always gives the same function.
 * @type {(field?: string) => UnitOf}
 */
export const unitsBy = (field) => (field ? valuesOf(field) : eachRow);

/** @type {(observed: Observation[], unitOf: UnitOf) => Map<Unit, Cluster & {unit: Unit}>} */
function partsOf(observed, unitOf) {
  const parts = new Map();
  for (const { row, amount, weight } of observed) {
    const unit = unitOf(row);
    const part = parts.get(unit);
    if (part) {
      part.total += amount;
      part.size += weight;
    } else {
      parts.set(unit, { unit, total: amount, size: weight });
    }
  }
  return parts;
}

/**
 * A sum less a part of it. Where the part is all of it, rounding must leave no trace to divide by.
 * @type {(whole: number, part: number) => number}
 */
export const remainder = (whole, part) => (Math.abs(whole - part) <= 1e-14 * Math.abs(whole) ? 0 : whole - part);

/** @type {(whole: Cluster, part: Cluster) => Cluster} */
function restOf(whole, part) {
  return { total: remainder(whole.total, part.total), size: remainder(whole.size, part.size) };
}

/** @type {(total: number, size: number) => number} */
const quotient = (total, size) => (size === 0 ? NaN : total / size);

/** Taking away more of a sum than this would lose the digits of the rest. Only one unit can hold so much. */
const NEARLY_ALL = 0.999;

/**
 * @param {Observation[]} observed
 * @param {(rest: Cluster) => number} fromSums gives the value for the sums of amounts and of weights
 * @returns {Without}
 */
function sumsWithout(observed, fromSums) {
  return (unitOf) => {
    const whole = totals(observed);
    const sizes = observed.reduce((all, { amount }) => all + Math.abs(amount), 0);
    const mostTotal = NEARLY_ALL * sizes;
    const mostSize = NEARLY_ALL * observed.reduce((all, { weight }) => all + Math.abs(weight), 0);
    const sumAnew = (/** @type {Unit} */ unit) => totals(observed.filter(({ row }) => unitOf(row) !== unit));
    const without = new Map();
    for (const part of partsOf(observed, unitOf).values()) {
      const isNearlyAll = Math.abs(part.total) > mostTotal || Math.abs(part.size) > mostSize;
      const rest = isNearlyAll ? sumAnew(part.unit) : restOf(whole, part);
      if (!isNearlyAll && isOnlyRounding(rest.total, sizes)) rest.total = 0;
      without.set(part.unit, fromSums(rest));
    }
    return without;
  };
}

/**
 * The sum of the amounts over that of the weights.
 * @type {(observed: Observation[]) => Without}
 */
export const ratioWithout = (observed) => sumsWithout(observed, ({ total, size }) => quotient(total, size));

/**
 * The sum of the amounts. `ofNoRows` is its value where no row is left.
 * @type {(observed: Observation[], ofNoRows: number) => Without}
 */
export function sumWithout(observed, ofNoRows) {
  return sumsWithout(observed, ({ total, size }) => (size === 0 ? ofNoRows : total));
}

/**
 * For a value that does not come from running sums.
 * @type {(observed: Observation[]) => Without}
 */
export const unknownWithout = (observed) => (unitOf) => new Map(observed.map(({ row }) => [unitOf(row), NaN]));

/**
 * The plain mean of a value that each group has, such as a task's chance of a pass.
 * @param {Observation[]} observed
 * @param {string | undefined} field that makes the groups
 * @param {(group: Cluster) => number | null} valueOfGroup gives null for one that drops out, as an empty one does
 * @returns {Without}
 */
export function meanOfGroupsWithout(observed, field, valueOfGroup) {
  return (unitOf) => {
    // Each unit takes something from the sum of the values, and from their number.
    const values = [];
    /** @type {Map<Unit, Cluster>} */
    const losses = new Map();
    for (const group of groupsOf(observed, field).values()) {
      const whole = { total: sum(amounts(group)), size: group.length };
      const value = Number(valueOfGroup(whole));
      values.push(value);
      for (const [unit, part] of partsOf(group, unitOf)) {
        const rest = restOf(whole, part);
        const left = rest.size === 0 ? null : valueOfGroup(rest);
        const loss = losses.get(unit) ?? { total: 0, size: 0 };
        loss.total += value - (left ?? 0);
        loss.size += Number(left === null);
        losses.set(unit, loss);
      }
    }

    const total = sum(values);
    /** @param {Cluster} loss */
    const meanAfter = (loss) => quotient(remainder(total, loss.total), values.length - loss.size);
    return new Map(Array.from(losses, ([unit, loss]) => [unit, meanAfter(loss)]));
  };
}
