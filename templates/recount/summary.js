// The results of the command, in words.
import { groupBy } from "./common.js";
/** @import { Result } from "./types.js" */

/** @type {Record<Result["outcome"], string>} */
const OUTCOME_WORDS = {
  agrees: "agrees in the files that were read",
  differs: "does not agree",
  "could-not-run": "could not run; try again once these files can be read",
  "nothing-recounted": "nothing could be recounted; the files that were read agree with each other",
};

/** @type {(study: string, result: Result) => string[]} */
function studySummary(study, { outcome, matched, different, notCheckable, files, read }) {
  const differing = new Set(different.map(({ figure, name }) => figure || name));
  const lines = [
    `${study}: ${matched} matched, ${differing.size} different, ${notCheckable.length} not checkable`,
    `  ${OUTCOME_WORDS[outcome]}`,
  ];
  for (const { path, problem } of files) lines.push(`  ${path}: ${problem}`);
  for (const { figure, name, where, expected, found, heldTo } of different) {
    const subject = figure ? `${name} (${figure})` : name;
    lines.push(`  ${subject}: ${where} has ${found}; ${heldTo ?? "the recount"} gives ${expected}`);
  }
  for (const [reason, all] of groupBy(notCheckable, (each) => each.reason)) {
    lines.push(`  not checkable (${all.length}): ${reason}`);
  }
  lines.push(`  read (${read.length}): ${read.join(", ")}`);
  return lines;
}

/**
 * What no study's recount covered is said once, at the end.
 * @param {Map<string, Result>} results
 */
export function summary(results) {
  const gapsOf = (/** @type {Result} */ { notCovered }) => notCovered.map(({ what }) => what);
  const gaps = groupBy([...results.values()].flatMap(gapsOf), (what) => what);
  const inAll = [...gaps.keys()].filter((what) => gaps.get(what)?.length === results.size);

  const lines = Array.from(results).flatMap(([study, result]) => {
    const ownGaps = gapsOf(result).filter((what) => !inAll.includes(what));
    return [...studySummary(study, result), ...ownGaps.map((what) => `  not covered: ${what}`)];
  });
  lines.push("Not covered:", ...inAll.map((what) => `  ${what}`));
  lines.push("The recount starts from the published rows. It checks arithmetic, not grading.");

  // A site's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
