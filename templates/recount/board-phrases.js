// The words that a study's text can say of a leaderboard. docs/reference/fixed-wording.md fixes them.
import { printCount } from "./printing.js";
/** @import { Entrant, Leaderboard } from "./types.js" */

/** More entrants than this are counted, and not named. */
const MOST_NAMED = 4;

/**
 * "A", "A and B" or "A, B and C"
 * @param {Entrant[]} entrants
 */
function listNames(entrants) {
  const names = entrants.map(({ name }) => name);
  const last = names.pop();
  return names.length > 0 ? `${names.join(", ")} and ${last}` : `${last}`;
}

/**
 * "A and B", or "19 models"
 * @type {(entrants: Entrant[], noun: string) => string}
 */
function namesOrCount(entrants, noun) {
  return entrants.length > MOST_NAMED ? `${printCount(entrants.length)} ${noun}` : listNames(entrants);
}

/**
 * What follows "Ash has the highest score".
 * @type {(leaders: Entrant[], ranked: number, noun: string) => string}
 */
function doubtOver(leaders, ranked, noun) {
  if (leaders.length === 0 || ranked === 1) return ".";
  if (leaders.length === 1) return ", and is clearly ahead of every other ranked entrant.";
  if (leaders.every(({ rank }) => rank === 1)) {
    return `, and ${leaders.length === 2 ? "either" : "any of them"} could be the best.`;
  }

  const all = `the ${printCount(ranked)} ranked ${noun}`;
  const but = (/** @type {string} */ who) => `, but ${who} could be the best.`;
  if (leaders.length === ranked) return but(ranked === 2 ? "either" : `any of ${all}`);
  if (leaders.length === 2) return but(`either ${leaders[0].name} or ${leaders[1].name}`);
  if (leaders.length <= MOST_NAMED) return but(`any of ${listNames(leaders)}`);
  return but(`${printCount(leaders.length)} of ${all}`);
}

/** @type {(board: Leaderboard) => Record<string, string>} */
export function phrasesOf({ recipe, entrants, noun }) {
  const ranked = entrants.filter(({ status }) => status === "ranked");
  if (ranked.length === 0) return {};

  const firsts = ranked.filter(({ rank }) => rank === 1);
  const leaders = ranked.filter(({ rankBest }) => rankBest === 1);
  const first = listNames(firsts);
  const verb = firsts.length > 1 ? "share" : "has";
  const extreme = recipe.polarity === "lower" ? "lowest" : "highest";
  const scope = ranked.length < entrants.length ? `Of the ranked ${noun}, ` : "";
  const opening = `${scope}${namesOrCount(firsts, noun)} ${verb} the ${extreme} score`;
  const summary = opening + doubtOver(leaders, ranked.length, noun);
  return recipe.ranges ? { first, summary, leaders: namesOrCount(leaders, noun) } : { first, summary };
}
