// A leaderboard on a study's page, with its words and controls, and its top in a list of studies.
import { about, isSameJSON, own } from "./common.js";
import { nameOf } from "./labels.js";
import { entrantFigure } from "./leaderboards.js";
import { attributeOf, find, findAll, textOf } from "./markup.js";
import { checkBoardTable } from "./page-board-table.js";
import { checkCredits, findFrame } from "./page-frames.js";
import { countIfAny, quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Leaderboard, Subject } from "./types.js" */
/** @import { Expected } from "./wording.js" */

/** Of a board's columns, the name, the three ranks and the score come before the author's. */
const FIXED_COLUMNS = 5;

/** A list of studies shows this many of a board's ranked entrants. */
const ENTRANTS_IN_LISTS = 5;

/**
 * The sentences above the table that a reader needs to read it rightly, by their topics.
 * @type {(board: Leaderboard) => Map<string, Expected[]>}
 */
function keyOf({ recipe, entrants, tasks }) {
  const count = (/** @type {string} */ status) => entrants.filter((each) => each.status === status).length;
  /** @type {Map<string, Expected[]>} */
  const key = new Map();
  if (recipe.ranges && count("ranked") > 0) key.set("ranges", [quantity(100 * recipe.measure.level), quantity(1)]);
  if (!recipe.ranges && count("ranked") > 1) key.set("no-ranges", ["no range"]);
  if (recipe.polarity === "lower") key.set("lower", ["Lower"]);
  if (count("reported") > 0) key.set("reported", ["Reported"]);
  if (count("unranked") > 0) key.set("unranked", ["Unranked", tasks ? quantity(100 * (recipe.coverage ?? 0)) : []]);
  return key;
}

/** @type {(page: Page, frame: Tag, board: Leaderboard, subject: Subject) => void} */
function checkBoardWords(page, frame, board, subject) {
  const { entrants, noun, tasks } = board;
  const counted = entrants.length === 1 ? "entrant" : noun;
  page.wantSaid(subject, find(frame, ".extent"), quantity(entrants.length), counted, countIfAny(tasks));

  const unsaid = keyOf(board);
  for (const sentence of findAll(frame, "[data-says]")) {
    const topic = attributeOf(sentence, "data-says");
    page.wantSaid(subject, sentence, ...(unsaid.get(topic) ?? ["★"]));
    unsaid.delete(topic);
  }
  for (const topic of unsaid.keys()) page.differs(subject, `the sentence on “${topic}”`, undefined);
}

/**
 * The page has a copy of the entrants, from which its controls sort, filter and count them.
 * @type {(page: Page, script: Tag, board: Leaderboard, subject: Subject) => void}
 */
function checkControlData(page, script, { recipe, entrants, polarity }, subject) {
  const copy = JSON.parse(script.children.join(""));
  const rows = page.run.evidence.data.find(({ name }) => name === recipe.data)?.rows?.jsonl;
  for (const [key, expected] of Object.entries({ entrants, polarity, direction: recipe.polarity, rows })) {
    const found = copy[key];
    if (!isSameJSON(found, expected)) page.differs(subject, `the ${key} of evidence.json`, JSON.stringify(found));
  }
  for (const { field, choices = [] } of copy.filters ?? []) {
    for (const { value, label, count } of choices) {
      const alike = entrants.filter(({ filters = {} }) => own(filters, field) === value);
      page.wantText(subject, `${label}: ${count}`, `${nameOf(page.run.labels, field, value)}: ${alike.length}`);
    }
  }
}

/** @type {(page: Page, board: Leaderboard) => void} */
export function checkBoardFrame(page, board) {
  const table = page.run.table(board.table);
  const frame = findFrame(page, `table.${table.id}`, table.title);
  if (!frame) return;

  const indexes = [...board.entrants.keys()];
  const hasIntervals = indexes.some((index) => entrantFigure(page.run, board, index, "score")?.ci);
  checkBoardWords(page, frame, board, about(table.title));
  for (const script of findAll(frame, "script")) checkControlData(page, script, board, about(table.title));
  checkBoardTable(page, frame, { board, indexes, hasIntervals, columns: table.columns.slice(FIXED_COLUMNS) });
  checkCredits(page, frame, table, page.run.figuresIn("table", table.id));
}

/**
 * A study's entry in a list may show the top of its first board.
 * @type {(page: Page, teaser: Tag) => void}
 */
export function checkTopEntrants(page, teaser) {
  const [board] = page.run.evidence.leaderboards ?? [];
  const top = find(teaser, ".top-entrants");
  if (!top) return;
  if (!board) {
    page.differs(about(page.run.study.title), "no leaderboard", textOf(top));
    return;
  }
  const ranked = [...board.entrants.keys()].filter((index) => board.entrants[index].status === "ranked");
  checkBoardTable(page, top, { board, indexes: ranked.slice(0, ENTRANTS_IN_LISTS), hasIntervals: false, columns: [] });
}
