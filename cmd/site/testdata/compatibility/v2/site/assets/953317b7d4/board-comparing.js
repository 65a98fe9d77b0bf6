// In the worker: two entrants set against each other, with their numbers printed.
import { printSize, styleOfColumn, unitOfDifference } from "./board-printing.js";
import { scoreFigure } from "./board-ranking.js";
import { comparePair, nameOf, printInterval, printNumber, printP } from "./recount.js";
/** @import { ComparedTask, Comparison, Gap, Side, Value } from "./board-types.js" */
/** @import { Source } from "./board-worker.js" */
/** @import { Pair, PairedTask, Ranked, Style } from "./recount.js" */

/** @type {Side[]} */
const SIDES = ["a", "b"];

/** @type {(source: Source, ranked: Ranked, pair: [Value, Value]) => Comparison} */
export function compare(source, ranked, [a, b]) {
  const { recipe, entrants } = source.leaderboard;
  const { labels } = source.evidence;
  const figure = scoreFigure(source);
  const style = styleOfColumn(figure, ranked.standings.map(({ score }) => score));
  const standingOf = (/** @type {Value} */ wanted) => ranked.standings.find(({ value }) => value === wanted);
  const entrantName = (/** @type {Value} */ wanted) => entrants.find(({ value }) => value === wanted)?.name ?? "";
  const standings = { a: standingOf(a), b: standingOf(b) };
  const scoreOf = (/** @type {Side} */ side) => standings[side]?.score.value ?? null;

  const pair = comparePair(ranked, a, b);
  const lowerIsBetter = recipe.polarity === "lower";
  const { data, measure, by, task = "" } = recipe;
  return {
    names: { a: entrantName(a), b: entrantName(b) },
    scores: { a: printNumber(scoreOf("a"), style), b: printNumber(scoreOf("b"), style) },
    unscored: SIDES.filter((side) => scoreOf(side) === null),
    unranked: SIDES.filter((side) => standings[side]?.status !== "ranked"),
    gap: pair ? gapOf(pair, style, lowerIsBetter) : undefined,
    rivals: ranked.standings.filter(({ status }) => status === "ranked").length - 1,
    level: measure.level,
    lowerIsBetter,
    tasks: (pair?.tasks ?? []).map((each) => comparedTask(each, nameOf(labels ?? {}, task, each.task), figure)),
    layout: { recipe: { data, measure, where: { [by]: [a, b] } }, fields: source.fields, labels },
  };
}

/** @type {(pair: Pair, score: Style, lowerIsBetter: boolean) => Gap} */
function gapOf(pair, { unit, places = 0 }, lowerIsBetter) {
  const { difference, ci, p } = pair;
  const style = { unit: unitOfDifference(unit), places, signed: true };
  if (style.unit !== unit) style.places = Math.max(places, 1);

  /** @type {Gap & {tasks: undefined}} */
  const gap = { ...pair, tasks: undefined, printed: { difference: printNumber(difference, style) } };
  if (p !== undefined && pair.se !== undefined) gap.printed.p = printP(p);
  if (ci) {
    const [a, b] = (lowerIsBetter ? ci : ci.toReversed()).map((bound) => printSize(bound, style));
    gap.printed.interval = printInterval(ci, style);
    gap.printed.reach = { a, b };
  }
  return gap;
}

/** @type {(task: PairedTask, name: string, score: Style) => ComparedTask} */
function comparedTask(task, name, { unit, decimals }) {
  /** @type {(value: number | null, rows: unknown[]) => string} */
  const print = (value, rows) => (rows.length === 0 ? "not run" : printNumber(value, { unit, decimals }));
  const scores = { a: print(task.a, task.rowsA), b: print(task.b, task.rowsB) };
  return { name, outcome: outcomeOf(task), scores, rows: [...task.rowsA, ...task.rowsB] };
}

/** @type {(task: PairedTask) => ComparedTask["outcome"]} */
function outcomeOf({ a, b, better, rowsA, rowsB }) {
  if (rowsB.length === 0) return "only-a";
  if (rowsA.length === 0) return "only-b";
  if (a === null || b === null) return "unscored";
  return better ?? "tie";
}
