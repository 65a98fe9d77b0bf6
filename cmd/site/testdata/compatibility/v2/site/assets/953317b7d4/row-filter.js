// The filter over a figure's rows. "timeout condition=No memory" keeps the rows that have the word timeout anywhere,
// and whose condition is "No memory". A value is whole, so rep=1 is not rep=10, and != keeps the other rows.

/**
 * A column gives each way that it spells a row's value, in lower case: its label, and the value as the rows have it.
 * @typedef {{name: string, spellings(row: number): string[]}} FilterColumn
 * @typedef {(row: number) => boolean} RowTest
 * @typedef {{test: RowTest, rest: string}} Term
 */

const QUOTED = /^["“]([^"”]*)["”]?/;
const WORD = /^\S*/;
const OPERATOR = /^\s*(!=|==?)\s*/;

/**
 * @param {string} filter as the reader typed it
 * @param {FilterColumn[]} columns
 * @param {number[]} rows
 */
export function filterRows(filter, columns, rows) {
  /** @type {RowTest[]} */
  const tests = [];
  let rest = filter.toLowerCase().trim();
  while (rest) {
    const term = readCondition(rest, columns, rows) ?? readWord(rest, columns);
    tests.push(term.test);
    rest = term.rest.trimStart();
  }
  return rows.filter((row) => tests.every((test) => test(row)));
}

/** @type {(text: string, columns: FilterColumn[]) => Term} */
function readWord(text, columns) {
  const { word, rest } = firstWord(text);
  /** @type {RowTest} */
  const test = (row) => columns.some((column) => column.spellings(row).some((spelling) => spelling.includes(word)));
  return { test, rest };
}

/**
 * Takes a word, or a phrase in quotes, from the start of a text.
 * @param {string} text
 */
function firstWord(text) {
  const [whole, inQuotes] = QUOTED.exec(text) ?? /** @type {RegExpExecArray} */ (WORD.exec(text));
  return { word: inQuotes ?? whole, rest: text.slice(whole.length) };
}

/**
 * Reads "column=value", if the text starts with that.
 * @type {(text: string, columns: FilterColumn[], rows: number[]) => Term | undefined}
 */
function readCondition(text, columns, rows) {
  for (const column of columns) {
    const afterName = text.slice(column.name.length);
    const operator = text.startsWith(column.name) && OPERATOR.exec(afterName);
    if (!operator) continue;

    const afterOperator = afterName.slice(operator[0].length);
    if (afterOperator === "") return { test: () => true, rest: "" }; // the reader is still typing

    const { word, rest } = longestValue(afterOperator, column, rows) ?? firstWord(afterOperator);
    const keepsEqual = operator[1] !== "!=";
    return { test: (row) => column.spellings(row).includes(word) === keepsEqual, rest };
  }
  return undefined;
}

/**
 * Takes the longest value of a column that a text starts with, so that a value with spaces needs no quotes.
 * @type {(text: string, column: FilterColumn, rows: number[]) => {word: string, rest: string} | undefined}
 */
function longestValue(text, column, rows) {
  let longest = "";
  for (const row of rows) {
    for (const value of column.spellings(row)) {
      const endsAtBreak = text.length === value.length || text[value.length] === " ";
      if (value.length > longest.length && endsAtBreak && text.startsWith(value)) longest = value;
    }
  }
  return longest ? { word: longest, rest: text.slice(longest.length) } : undefined;
}
