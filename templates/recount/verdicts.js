// Holds a comparison's verdict against its test. docs/reference/fixed-wording.md fixes the words that matter.
import { runChecks } from "./figures.js";
import { hasMargin } from "./margins.js";
import { levelOf, pValue, quantity } from "./wording.js";
/** @import { Recount } from "./run.js" */
/** @import { Comparison, Figure, Report } from "./types.js" */
/** @import { Quantity } from "./wording.js" */

/** The p-value below which a difference counts as found. */
export const ALPHA = 0.05;

/** In percent, the level of the interval that must lie inside a margin. */
export const EQUIVALENCE_LEVEL = 90;

/** @type {(comparison: Comparison, tested: Figure) => string} */
function outcomeOfTest({ studyP, adjustedP }, { value, p }) {
  if (p === undefined) return "untested";
  const isClear = (studyP ?? adjustedP ?? p) < ALPHA;
  if (!isClear || !value) return "unclear";
  return value > 0 ? "higher" : "lower";
}

/** @type {(comparison: Comparison, outcome: string) => string} */
export function openingOf({ side, baseline }, outcome) {
  if (outcome === "equivalent") return `${side} and ${baseline} are equivalent to within`;
  if (outcome === "not-worse") return `${side} is not worse than ${baseline} by more than`;
  if (outcome === "untested") return `The difference between ${side} and ${baseline} cannot be tested`;
  if (outcome === "unclear") return `No clear difference between ${side} and ${baseline}`;
  return `${side} is ${outcome} than ${baseline}`;
}

/** @type {(comparison: Comparison, outcome: string) => "side" | "baseline" | undefined} */
function betterOf({ polarity }, outcome) {
  const isDirected = outcome === "higher" || outcome === "lower";
  if (!polarity || !isDirected) return undefined;
  return outcome === polarity ? "side" : "baseline";
}

/** @type {(comparison: Comparison, better: string) => string} */
export function betterSentence({ polarity, side, baseline }, better) {
  const way = polarity === "higher" ? "Higher" : "Lower";
  return `${way} is better here, so ${better === "side" ? side : baseline} does better.`;
}

/** @type {(comparison: Comparison, better: "side" | "baseline" | undefined, report: Report) => void} */
function checkBetterSide(comparison, better, report) {
  const { verdict } = comparison;
  if (!better) {
    if (verdict.includes(" is better here, so ")) report("evidence.json: verdict", "no better side", verdict);
    return;
  }
  const sentence = betterSentence(comparison, better);
  if (!verdict.includes(sentence)) report("evidence.json: verdict", sentence, verdict);
}

/**
 * A comparison's table has the tested difference, then perhaps the pooled one, and then perhaps that of each task.
 * @type {(run: Recount, comparison: Comparison) => {pooled: Figure | undefined, byTask: Figure[]}}
 */
export function differencesOf(run, { id, tasks = 0 }) {
  const [, ...rest] = run.figuresIn("table", id).filter(({ place }) => place.column === "difference");
  const byTask = tasks > 0 && rest.length >= tasks ? rest.splice(-tasks) : [];
  return { pooled: rest[0], byTask };
}

/**
 * A verdict over tasks goes on to say on which side of the baseline the pooled attempts lie.
 * @type {(run: Recount, comparison: Comparison, report: Report) => void}
 */
function checkPooledDirection(run, comparison, report) {
  const { verdict, baseline } = comparison;
  const { pooled } = differencesOf(run, comparison);
  if (!pooled?.value) return;
  const [right, wrong] = pooled.value < 0 ? ["below", "above"] : ["above", "below"];
  if (verdict.includes(` ${wrong} that for ${baseline}.`)) report("evidence.json: verdict, pooled", right, wrong);
}

/** @type {(run: Recount, comparison: Comparison, tested: Figure, report: Report) => void} */
export function checkVerdict(run, comparison, tested, report) {
  const { claim = "" } = comparison;
  const found = outcomeOfTest(comparison, tested);
  const outcome = hasMargin(claim) ? claim : found;
  const better = claim === "equivalent" ? undefined : betterOf(comparison, found);
  const keys = [
    { name: "outcome", expected: outcome, found: comparison.outcome ?? outcome },
    { name: "better", expected: better, found: comparison.better },
  ];
  runChecks(keys, report);

  const opening = openingOf(comparison, outcome);
  const { verdict } = comparison;
  const opensSo = verdict.startsWith(opening) && /^[,.: ]/.test(verdict.slice(opening.length));
  if (!opensSo) report("evidence.json: verdict", `${opening}…`, verdict);
  checkBetterSide(comparison, better, report);
  checkPooledDirection(run, comparison, report);
}

/**
 * The numbers that a comparison may print with no link to a figure.
 * @type {(run: Recount, comparison: Comparison, tested: Figure) => Quantity[]}
 */
export function unlinkedNumbers(run, { tasks, unpaired, margin, widened90 = [], adjustedP, studyP }, tested) {
  const { k, q } = tested.recipe?.measure ?? {};
  const tests = run.evidence.comparisons.filter((each) => each.studyP !== undefined).length;
  return [
    ...[tasks, unpaired, tests, EQUIVALENCE_LEVEL, k, q, q && 100 * q].flatMap((each) => quantity(each)),
    ...levelOf(tested),
    ...quantity(margin, tested),
    ...widened90.flatMap((bound) => quantity(bound, tested)),
    ...pValue(studyP ?? adjustedP),
  ];
}
