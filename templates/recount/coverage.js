// What a recount does not cover. docs/reference/verifying.md lists the same kinds.
/** @import { Result } from "./types.js" */

/** In every study. */
const NEVER_COVERED = {
  grading: "How the rows came from raw files, and whether attempts were graded fairly.",
  statements:
    "Whether findings, checks, rows left out and numbers printed elsewhere are right. " +
    "They are only compared with evidence.json.",
  words: "Whether titles, and labels in the author’s own words, describe the rows fairly.",
  typed:
    "Numbers that the author typed in notes and on the home page, all numbers in sources and on the author’s other " +
    "pages, and computed numbers that have no link, as in the description of a picture.",
  pictures:
    "How charts are drawn: positions, axes, colours, and the names beside marks and lines. " +
    "Also the legends and credits of saved pictures, how downloads describe the measure, and social cards.",
  marks:
    "Whether pages and downloads still have their warnings, and the marks that say disputed, recomputed or reported.",
  incidentals:
    "Dates outside Corrections, file names, sizes and hashes on pages, citations, counts in navigation, and whether " +
    "the feed lacks an entry.",
};

/** Where a study's files, or the way that they were served, leave it out. */
const SOMETIMES_COVERED = {
  lists: "The home page, the list of studies and the feed, since only the study’s own folder was given.",
  "absent-files": "Files that were not available:",
  hashes: "The hashes of files that the server unzipped, or that came neither over https nor from localhost:",
  updates: "Who joined since a release and what moved, which are only compared with evidence.json.",
  "unlisted-notes": "Whether a number in the notes has lost its link, as this site is an older one.",
  "uncorrected-verdicts": "Whether verdicts hold once corrected for all comparisons, as this site is an older one.",
};

/** @typedef {keyof typeof SOMETIMES_COVERED} Gap */

/**
 * @param {Map<Gap, string[]>} gaps each with the files that it is about
 * @returns {Result["notCovered"]}
 */
export function describeGaps(gaps) {
  const always = Object.entries(NEVER_COVERED).map(([kind, what]) => ({ kind, what }));
  const here = Array.from(gaps, ([kind, paths]) => {
    const what = SOMETIMES_COVERED[kind];
    return { kind, what: paths.length > 0 ? `${what} ${paths.join(", ")}.` : what };
  });
  return [...here, ...always];
}
