// What the test of two entrants allows one to say. It calls a difference clear only where their rank ranges do.
import { number } from "./dom.js";
/** @import { Comparison, Gap } from "./board-types.js" */

/** @typedef {{headline: string, reason: string}} Verdict */

/** @type {(comparison: Comparison) => Verdict} */
export function verdictOf(comparison) {
  const { gap, names, unscored, level } = comparison;
  if (!gap) {
    const lacking = unscored.map((side) => names[side]).join(" or for ");
    return untested(`There are no rows here that give a score for ${lacking}.`);
  }
  if (!gap.tested) return untested("This measure gives no test between entrants, so the gap may be chance.");
  if (gap.se === undefined) {
    return untested("The test leaves out each task or attempt in turn, and there are too few to do that.");
  }

  const isClearAlone = gap.better !== null && Number(gap.p) < 1 - level;
  return isClearAlone ? ahead(comparison, gap) : unclear(comparison, gap);
}

/** @type {(reason: string) => Verdict} */
const untested = (reason) => ({ headline: "The difference cannot be tested.", reason });

/** @type {(comparison: Comparison, gap: Gap) => Verdict} */
function unclear({ names }, { printed: { reach }, difference }) {
  const headline = "No clear difference.";
  if (reach) {
    const reason = `${names.a} could be better by up to ${reach.a}, or ${names.b} by up to ${reach.b}.`;
    return { headline, reason };
  }
  const why = difference === 0 ? "They tie throughout" : "The gap never varies, but there is too little data";
  return { headline, reason: `${why}. That gives no interval, so a true difference is not ruled out.` };
}

/**
 * The verdict on a pair whose own test finds a difference.
 * @type {(comparison: Comparison, gap: Gap) => Verdict}
 */
function ahead({ names, unranked, rivals }, { better, clearForA, clearForB }) {
  const [winner, loser] = better === "a" ? [names.a, names.b] : [names.b, names.a];
  const correction = `Holm’s correction for ${number(rivals)} comparisons`;
  if (clearForA && clearForB) {
    const holds = rivals > 1 ? `It holds after ${correction}, and` : "They are the only two ranked, and";
    const reason = `${holds} both rank ranges take it into account.`;
    return { headline: `${winner} is clearly better than ${loser}.`, reason };
  }

  const headline = `${winner} is ahead of ${loser}, but that is clear only if you look at this pair alone.`;
  if (unranked.length > 0) {
    const who = unranked.map((side) => names[side]).join(" and ");
    const reason = `With ${who} unranked, no rank range counts it, and it is not corrected for other comparisons.`;
    return { headline, reason };
  }
  if (clearForA || clearForB) {
    const [counts, lacks] = clearForA ? [names.a, names.b] : [names.b, names.a];
    const reason =
      `${correction} is made separately for each entrant. The gap is clear for ${counts}, ` +
      `whose rank range reflects it, but not for ${lacks}.`;
    return { headline: `${winner} is ahead of ${loser}, but the lead is borderline.`, reason };
  }
  const reason =
    "Among many entrants, some gaps of this size come by chance. " +
    `It does not hold after ${correction}, so the rank ranges do not count it.`;
  return { headline, reason };
}
