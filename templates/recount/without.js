// What a measure comes to without each of its units, from running sums and so in a time linear in the rows.
import { groupBy } from "./common.js";
import { sum } from "./estimators.js";
import { amounts, totals } from "./observations.js";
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

/**
 * The units are the values of a field, or else single rows.
 * @type {(field?: string) => UnitOf}
 */
export const unitsBy = (field) => (field ? (row) => valueOf(row, field) : (row) => row);

/** @type {(observed: Observation[], unitOf: UnitOf) => Map<Unit, Cluster>} */
function partsOf(observed, unitOf) {
  const parts = new Map();
  for (const { row, amount, weight } of observed) {
    const unit = unitOf(row);
    const part = parts.get(unit);
    if (part) {
      part.total += amount;
      part.size += weight;
    } else {
      parts.set(unit, { total: amount, size: weight });
    }
  }
  return parts;
}

/**
 * A sum less a part of it. Where the part is all of it, rounding must leave no trace to divide by.
 * @type {(whole: number, part: number) => number}
 */
const remainder = (whole, part) => (Math.abs(whole - part) <= 1e-14 * Math.abs(whole) ? 0 : whole - part);

/** @type {(total: number, size: number) => number} */
const quotient = (total, size) => (size === 0 ? NaN : total / size);

/**
 * @param {Observation[]} observed
 * @param {(total: number, size: number) => number} fromSums gives the value for the sums of amounts and of weights
 * @returns {Without}
 */
function sumsWithout(observed, fromSums) {
  return (unitOf) => {
    const whole = totals(observed);
    const without = new Map();
    for (const [unit, { total, size }] of partsOf(observed, unitOf)) {
      without.set(unit, fromSums(remainder(whole.total, total), remainder(whole.size, size)));
    }
    return without;
  };
}

/**
 * The sum of the amounts over that of the weights.
 * @type {(observed: Observation[]) => Without}
 */
export const ratioWithout = (observed) => sumsWithout(observed, quotient);

/**
 * The sum of the amounts. `ofNoRows` is its value where no row is left.
 * @type {(observed: Observation[], ofNoRows: number) => Without}
 */
export function sumWithout(observed, ofNoRows) {
  return sumsWithout(observed, (total, size) => (size === 0 ? ofNoRows : total));
}

/**
 * The plain mean of a value that each group has, such as a task's chance of a pass. A group that is left with too few
 * rows drops out.
 * @param {Observation[]} observed
 * @param {string | undefined} field that makes the groups
 * @param {number} fewestRows
 * @param {(group: Cluster) => number} valueOfGroup
 * @returns {Without}
 */
export function meanOfGroupsWithout(observed, field, fewestRows, valueOfGroup) {
  return (unitOf) => {
    const everyGroup = groupBy(observed, ({ row }) => valueOf(row, field));
    const groups = [...everyGroup.values()].filter((group) => group.length >= fewestRows);

    // Each unit takes something from the sum of the values, and from their number.
    const values = [];
    /** @type {Map<Unit, Cluster>} */
    const losses = new Map();
    for (const group of groups) {
      const whole = { total: sum(amounts(group)), size: group.length };
      const value = valueOfGroup(whole);
      values.push(value);
      for (const [unit, part] of partsOf(group, unitOf)) {
        const rest = { total: whole.total - part.total, size: whole.size - part.size };
        const dropsOut = rest.size < fewestRows;
        const loss = losses.get(unit) ?? { total: 0, size: 0 };
        loss.total += dropsOut ? value : value - valueOfGroup(rest);
        loss.size += Number(dropsOut);
        losses.set(unit, loss);
      }
    }

    const total = sum(values);
    /** @param {Cluster} loss */
    const meanAfter = (loss) => quotient(remainder(total, loss.total), values.length - loss.size);
    return new Map(Array.from(losses, ([unit, loss]) => [unit, meanAfter(loss)]));
  };
}
