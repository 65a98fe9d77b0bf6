// Reads the arithmetic of a formula, such as "2 * tp / (2 * tp + fp + fn)". Its text is never run as code.
import { own, remembered } from "./common.js";
import { difference } from "./estimators.js";

/**
 * Gives a formula's value for those of its terms. NaN stands for no value, going in and coming out.
 * @typedef {(valueOfTerm: (name: string) => number) => number} Calculation
 * @typedef {Record<string, (a: number, b: number) => number>} Operators
 */

const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/u;
const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const TOKEN = new RegExp(`${NUMBER.source}|${NAME.source}|[^ \\t\\r\\n]`, "gu");

/** @type {Operators} */
const SUM_OPERATORS = { "+": (a, b) => a + b, "-": difference };
/** @type {Operators} */
const PRODUCT_OPERATORS = { "*": (a, b) => a * b, "/": (a, b) => a / b };

/** A step that divides by 0 or overflows has no value, even if a later one would bring it back. */
const finiteOrNone = (/** @type {number} */ value) => (Number.isFinite(value) ? value : NaN);

/**
 * Reads operands with operators between them, which go from left to right. Each reader takes its tokens off the list.
 * @type {(tokens: string[], operators: Operators, readOperand: (tokens: string[]) => Calculation) => Calculation}
 */
function readChain(tokens, operators, readOperand) {
  let chain = readOperand(tokens);
  for (let operate = own(operators, tokens[0]); operate; operate = own(operators, tokens[0])) {
    tokens.shift();
    const [left, step, right] = [chain, operate, readOperand(tokens)];
    chain = (terms) => finiteOrNone(step(left(terms), right(terms)));
  }
  return chain;
}

/** @type {(tokens: string[]) => Calculation} */
const readSum = (tokens) => readChain(tokens, SUM_OPERATORS, readProduct);

/** @type {(tokens: string[]) => Calculation} */
const readProduct = (tokens) => readChain(tokens, PRODUCT_OPERATORS, readFactor);

/** @type {(tokens: string[]) => Calculation} */
function readFactor(tokens) {
  const token = tokens.shift() ?? "";
  if (token === "-") {
    const negated = readFactor(tokens);
    return (terms) => -negated(terms);
  }
  if (token === "(") {
    const inside = readSum(tokens);
    if (tokens.shift() !== ")") throw new Error("a bracket of the formula is not closed");
    return inside;
  }
  if (token.search(NUMBER) === 0) return () => finiteOrNone(Number(token));
  if (token.search(NAME) === 0) return (terms) => terms(token);
  throw new Error(`the formula has "${token}" where a number or a name should be`);
}

/** @type {(formula: string) => Calculation} */
export const readFormula = remembered((formula) => {
  const tokens = formula.match(TOKEN) ?? [];
  const calculation = readSum(tokens);
  if (tokens.length > 0) throw new Error(`the formula has "${tokens[0]}" where it should end`);
  return calculation;
});
