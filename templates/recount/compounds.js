// The measures that are made of others: a formula of its terms, and a macro average of one measure over groups.
import { sum } from "./estimators.js";
import { readFormula } from "./formula.js";
import { take } from "./measures.js";
import { splitBy } from "./rows.js";
import { remainder } from "./without.js";
/** @import { Take, Taken } from "./measures.js" */
/** @import { Observation } from "./observations.js" */
/** @import { Row } from "./types.js" */
/** @import { Unit, Without } from "./without.js" */

/**
 * A group that loses its value takes the average's with it, since what is left would average other things.
 * @type {(groups: Taken[], total: number, count: number) => Without}
 */
function macroWithout(groups, total, count) {
  return (unitOf) => {
    /** @type {Map<Unit, number>} */
    const losses = new Map();
    for (const { value, without } of groups) {
      without(unitOf).forEach((left, unit) => {
        const loss = value === null ? 0 : value - left;
        losses.set(unit, (losses.get(unit) ?? 0) + loss);
      });
    }
    losses.forEach((loss, unit) => losses.set(unit, remainder(total, loss) / count));
    return losses;
  };
}

/** @type {Take} */
export function takeMacro({ macro = "", ...measure }, rows) {
  const groups = Array.from(splitBy(rows, macro).values(), (group) => take(measure, group));
  const values = groups.flatMap(({ value }) => value ?? []);
  const total = sum(values);
  return {
    value: values.length === 0 ? null : total / values.length,
    n: sum(groups.map(({ n }) => n)),
    observed: groups.flatMap(({ observed }) => observed),
    lacking: groups.flatMap(({ lacking }) => lacking),
    without: macroWithout(groups, total, values.length),
  };
}

/** @typedef {Map<string, Taken>} Terms by name */

/** @type {(formula: string, terms: Terms, valueOfTerm: (name: string, term: Taken) => number) => number} */
function calculate(formula, terms, valueOfTerm) {
  return readFormula(formula)((name) => {
    const term = terms.get(name);
    if (!term) throw new Error(`the formula has no term "${name}"`);
    return valueOfTerm(name, term);
  });
}

/** @type {(formula: string, terms: Terms) => Without} */
function formulaWithout(formula, terms) {
  return (unitOf) => {
    const withouts = new Map(Array.from(terms, ([name, { without }]) => [name, without(unitOf)]));
    const units = new Set([...withouts.values()].flatMap((without) => [...without.keys()]));
    /** @param {Unit} unit */
    const valueWithout = (unit) =>
      calculate(formula, terms, (name, { value }) => withouts.get(name)?.get(unit) ?? value ?? NaN);
    return new Map(Array.from(units, (unit) => [unit, valueWithout(unit)]));
  };
}

/** @type {Take} */
export function takeFormula({ formula = "", terms: measures = {} }, rows) {
  const terms = new Map(Object.entries(measures).map(([name, measure]) => [name, take(measure, rows)]));
  const value = calculate(formula, terms, (_, term) => term.value ?? NaN);

  /** @type {Map<Row, Observation>} one for each row that any term counts */
  const counted = new Map();
  for (const { observed } of terms.values()) {
    for (const each of observed) counted.set(each.row, each);
  }
  return {
    value: Number.isNaN(value) ? null : value,
    n: counted.size,
    observed: [...counted.values()],
    lacking: [...new Set([...terms.values()].flatMap(({ lacking }) => lacking))],
    without: formulaWithout(formula, terms),
  };
}
