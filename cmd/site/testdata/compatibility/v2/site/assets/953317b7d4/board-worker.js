// The worker that holds a study's rows, and answers a board's questions from them. Every statistic is recount.js's.
import { choicesOf, countTasks } from "./board-choices.js";
import { compare } from "./board-comparing.js";
import { selectionOf } from "./board-ranking.js";
import { downloadFrom, loadRows, rankEntrants, selectRows } from "./recount.js";
/** @import { Answer, Board, Chosen, Question, Selection } from "./board-types.js" */
/** @import { Evidence, Figure, Leaderboard, Ranked, Row } from "./recount.js" */

/**
 * What stands behind one board.
 * @typedef {object} Source
 * @property {Evidence} evidence
 * @property {Leaderboard} leaderboard
 * @property {Figure[]} figures of its cells that come from rows
 * @property {string[]} fields of its rows
 * @property {Row[]} rows all those of its data set
 * @property {number} taskCount
 * @property {{key: string, ranked: Ranked, selection?: Selection}} [latest] which the next pair is likely to need
 */

/** @type {Map<string, unknown>} promises, by what they load */
const loads = new Map();

/**
 * Loads something once, or again if it failed.
 * @type {<Loaded>(key: string, load: () => Promise<Loaded>) => Promise<Loaded>}
 */
function once(key, load) {
  if (!loads.has(key)) {
    const loading = load();
    loading.catch(() => loads.delete(key));
    loads.set(key, loading);
  }
  return /** @type {ReturnType<typeof load>} */ (loads.get(key));
}

/** @type {(folder: string) => Promise<Evidence>} */
async function loadEvidence(folder) {
  const bytes = await downloadFrom(folder)("evidence.json");
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** @type {(folder: string, dataSet: Evidence["data"][number]) => Promise<Row[]>} */
async function loadAllRows(folder, dataSet) {
  const rows = await loadRows(downloadFrom(folder), dataSet);
  if (rows.length !== dataSet.count) throw new Error(`${rows.length} rows came, and there are ${dataSet.count}`);
  return rows;
}

/** @type {(folder: string, board: Board) => Promise<Source>} */
async function loadSource(folder, board) {
  const evidence = await once("evidence", () => loadEvidence(folder));
  const leaderboard = evidence.leaderboards?.find(({ table }) => table === board.id);
  const dataSet = evidence.data.find(({ name }) => name === leaderboard?.recipe.data);
  const entrantsOf = (/** @type {Board | Leaderboard} */ { entrants }) => JSON.stringify(entrants.map((e) => e.value));
  const hasSameRows = dataSet?.rows?.jsonl.sha256 === board.rows?.sha256;
  if (!leaderboard || !dataSet || !hasSameRows || entrantsOf(leaderboard) !== entrantsOf(board)) {
    throw new Error("the study has changed since this page was loaded, so load it again");
  }

  const rows = await once(`rows of ${dataSet.name}`, () => loadAllRows(folder, dataSet));
  const figures = evidence.figures.filter(({ place, recipe }) => {
    return recipe && place.kind === "table" && place.id === board.id;
  });
  const taskCount = countTasks(rows, leaderboard.recipe);
  return { evidence, leaderboard, figures, fields: dataSet.columns, rows, taskCount };
}

/** @type {(source: Source, tasks: Chosen) => NonNullable<Source["latest"]>} */
function rankOn(source, tasks) {
  const key = JSON.stringify([...tasks]);
  if (source.latest?.key === key) return source.latest;

  const rows = selectRows(source.rows, Object.fromEntries(tasks));
  const ranked = rankEntrants(source.leaderboard.recipe, rows);
  source.latest = { key, ranked, selection: tasks.size > 0 ? selectionOf(source, ranked, rows) : undefined };
  return source.latest;
}

/** @type {(source: Source, question: Question) => Answer} */
function answer(source, { tasks, pair }) {
  const { ranked, selection } = rankOn(source, tasks);
  return { selection, comparison: pair && compare(source, ranked, pair) };
}

const JOBS = { choices: choicesOf, answer };
/** @typedef {typeof JOBS} Jobs */

/** @param {MessageEvent<{job: keyof Jobs, folder: string, board: Board, question: Question}>} event */
async function onMessage({ data: { job, folder, board, question }, ports: [replyTo] }) {
  try {
    const source = await once(`board ${board.id}`, () => loadSource(folder, board));
    replyTo.postMessage({ answer: JOBS[job](source, question) });
  } catch (error) {
    const isGarbled = error instanceof SyntaxError || /** @type {Error} */ (error).cause instanceof SyntaxError;
    replyTo.postMessage({ problem: isGarbled ? "what came was not whole" : /** @type {Error} */ (error).message });
  }
}

addEventListener("message", onMessage);
postMessage("started");
