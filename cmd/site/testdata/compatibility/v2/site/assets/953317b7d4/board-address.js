// A reader's view of a board, in the page's address: ?board.search=gpt&board.tasks.size=5x5&board.a=ash&board.b=elm
// Each key starts with the board's id, which has no dot, so that several boards can share an address.
/** @import { Board, Choice, Chosen, Field, Sort, Value, View } from "./board-types.js" */

/** @type {Sort["order"][]} */
const ORDERS = ["ascending", "descending"];

/** What a note calls a part of the address. It never quotes one, since anyone can write a link. */
export const PARTS = { only: "a filter", tasks: "a choice of tasks" };

/**
 * Text is written as it is, unless it would read as JSON. So 1 and "1", or null and "null", stay apart.
 * @param {Value} value
 */
function writeValue(value) {
  const readsAsItself = typeof value === "string" && readValue(value) === value;
  return readsAsItself ? value : JSON.stringify(value);
}

/** @type {(text: string) => Value} */
function readValue(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * This page's address with a view of one board. What other boards keep there stays.
 * @type {(id: string, view: View) => URL}
 */
export function addressOf(id, { search, sort, filters, tasks, pair }) {
  const address = new URL(location.href);
  const others = [...address.searchParams].filter(([key]) => !key.startsWith(`${id}.`));
  const query = new URLSearchParams(others);

  /** @type {(prefix: string, chosen: Chosen) => void} */
  const addChosen = (prefix, chosen) => {
    for (const [field, values] of chosen) {
      for (const value of values) query.append(`${id}.${prefix}.${field}`, writeValue(value));
    }
  };
  if (search) query.append(`${id}.search`, search);
  if (sort) query.append(`${id}.${sort.order}`, sort.column);
  addChosen("only", filters);
  addChosen("tasks", tasks);
  if (pair) {
    query.append(`${id}.a`, writeValue(pair[0]));
    query.append(`${id}.b`, writeValue(pair[1]));
  }
  address.search = query.toString();
  return address;
}

/**
 * The view that the address asks for, and words for the parts of it that do not fit the board. Only the rows can
 * tell whether a task's value is known, so those values are not examined.
 * @param {Board} board
 * @param {string[]} columns the keys of those that sort
 * @returns {{view: View, ignored: Set<string>}}
 */
export function readAddress(board, columns) {
  const { filters: filterFields = [], breakdown = [] } = board;
  const asked = keysOf(board.id);
  /** @type {Set<string>} */
  const ignored = new Set();

  /** @param {string} key */
  const take = (key) => {
    const texts = asked.get(key) ?? [];
    asked.delete(key);
    return texts;
  };
  /** @type {(prefix: string, fields: Field[]) => Chosen} */
  const takeChosen = (prefix, fields) => {
    const values = (/** @type {string} */ field) => [...new Set(take(`${prefix}.${field}`).map(readValue))];
    return withoutEmpty(fields.map(({ field }) => [field, values(field)]));
  };

  const search = take("search").join(" ");
  const sorts = ORDERS.flatMap((order) => take(order).map((column) => ({ column, order })));
  const sort = sorts.length === 1 && columns.includes(sorts[0].column) ? sorts[0] : undefined;
  if (sorts.length > 0 && !sort) ignored.add("an order");

  const filterChoices = new Map(filterFields.map(({ field, choices = [] }) => [field, choices]));
  const filters = keepKnown(takeChosen("only", filterFields), filterChoices);
  if (filters.hadOthers) ignored.add(PARTS.only);

  const tasks = takeChosen("tasks", breakdown);
  const sides = [take("a"), take("b")];
  const pair = readPair(board, sides);
  if (sides.flat().length > 0 && !pair) ignored.add("a pair to compare");

  for (const key of asked.keys()) ignored.add(partOf(key));
  return { view: { search, sort, filters: filters.known, tasks, pair }, ignored };
}

/** @param {string} key that the board has no use for */
function partOf(key) {
  if (key.startsWith("only.")) return PARTS.only;
  return key.startsWith("tasks.") ? PARTS.tasks : "a setting";
}

/**
 * What the address holds for one board, by each key without the board's id.
 * @param {string} id
 */
function keysOf(id) {
  const query = new URLSearchParams(location.search);
  const own = [...new Set(query.keys())].filter((key) => key.startsWith(`${id}.`));
  return new Map(own.map((key) => [key.slice(id.length + 1), query.getAll(key)]));
}

/** @type {(board: Board, sides: string[][]) => View["pair"]} */
function readPair({ entrants, rows }, sides) {
  if (!rows || sides.some((texts) => texts.length !== 1)) return undefined;
  const [a, b] = sides.flat().map(readValue);
  const isEntrant = (/** @type {Value} */ wanted) => entrants.some(({ value }) => value === wanted);
  return a !== b && isEntrant(a) && isEntrant(b) ? [a, b] : undefined;
}

/** @type {(entries: [string, Value[]][]) => Chosen} */
export const withoutEmpty = (entries) => new Map(entries.filter(([, values]) => values.length > 0));

/**
 * Drops the chosen values that are not among their field's choices.
 * @param {Chosen} chosen
 * @param {Map<string, Choice[]>} choices by field
 */
export function keepKnown(chosen, choices) {
  /** @type {(field: string, values: Value[]) => Value[]} */
  const knownOf = (field, values) => values.filter((each) => choices.get(field)?.some(({ value }) => value === each));
  const known = withoutEmpty([...chosen].map(([field, values]) => [field, knownOf(field, values)]));
  const hadOthers = [...chosen].some(([field, values]) => known.get(field)?.length !== values.length);
  return { known, hadOthers };
}
