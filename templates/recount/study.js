// The recount of one study, from its rows to every file that prints a number of it.
import { checkChartFiles } from "./chart-files.js";
import { checkClaims, checkSteps } from "./claims.js";
import { messageOf } from "./common.js";
import { checkComparisons } from "./comparisons.js";
import { describeGaps } from "./coverage.js";
import { asDocument, checkDocument } from "./document.js";
import { checkErrata } from "./errata.js";
import { recomputeFigures } from "./figures.js";
import { Files } from "./files.js";
import { checkLabels } from "./labels.js";
import { checkLeaderboards } from "./leaderboards.js";
import { checkListings } from "./listings.js";
import { checkAccountsPage } from "./page-accounts.js";
import { checkLists } from "./page-lists.js";
import { checkStudyPage } from "./page-study.js";
import { checkMark, readPage, STUDY_PAGE } from "./page.js";
import { checkPlots } from "./plots.js";
import { readDataSet } from "./row-files.js";
import { Recount } from "./run.js";
import { checkTaskFiles } from "./task-files.js";
import { asJSON } from "./text.js";
/** @import { Bytes } from "./text.js" */
/** @import { Difference, Evidence, Load, PageNumber, Result } from "./types.js" */

/** @param {Bytes} bytes */
function asEvidence(bytes) {
  /** @type {Evidence} */
  const evidence = asJSON(bytes);
  if (evidence.schema !== "recount-evidence@1") {
    throw new Error(`its schema is ${evidence.schema}, not recount-evidence@1`);
  }
  return evidence;
}

/** @param {Recount} run */
async function checkData(run) {
  for (const set of run.evidence.data) await readDataSet(run, set);
  recomputeFigures(run);
  checkDocument(run);
  checkListings(run);
  checkLeaderboards(run);
  checkPlots(run);
  checkLabels(run);
  checkComparisons(run);
  await checkTaskFiles(run);
  checkClaims(run);
  for (const set of run.evidence.data) checkSteps(run, set);
  await checkErrata(run);
}

/** @type {(run: Recount, onScreen: PageNumber[]) => Promise<void>} */
async function checkPages(run, onScreen) {
  await readPage(run, "index.html", checkStudyPage);
  for (const number of onScreen) checkMark(run, STUDY_PAGE, number);
  await readPage(run, "figures/index.html", checkAccountsPage);
  await checkChartFiles(run);
  if (run.files.inSite) await checkLists(run);
  else run.leaveOut("lists");
}

/**
 * A difference stands even where some other file did not arrive.
 * @type {(matched: number, different: Difference[], problems: Result["files"]) => Result["outcome"]}
 */
function outcomeOf(matched, different, problems) {
  if (different.length > 0 || problems.some(({ unread }) => !unread)) return "differs";
  if (problems.length > 0) return "could-not-run";
  return matched > 0 ? "agrees" : "nothing-recounted";
}

/** @type {(files: Files, run?: Recount) => Result} */
function resultOf(files, run) {
  const matched = run?.countMatched() ?? 0;
  const different = [...new Map(run?.different.map((each) => [JSON.stringify(each), each])).values()];
  return {
    outcome: outcomeOf(matched, different, files.problems),
    matched,
    different,
    notCheckable: run?.notCheckable ?? [],
    files: files.problems,
    read: [...files.read].sort(),
    notCovered: describeGaps(files.gaps),
  };
}

/**
 * Recomputes every figure of one study, and compares it with each file that holds or prints it.
 *
 * With `inSite`, `load` must give every file of the study, and those of its site by paths such as "../../index.html".
 * Without it, `load` need give only evidence.json, data.json and the rows as JSON Lines: what else it rejects is listed
 * as not covered. `page` adds the numbers that a browser has on its screen.
 * @param {{load: Load, page?: PageNumber[], inSite?: boolean}} input
 * @returns {Promise<Result>}
 */
export async function recount({ load, page = [], inSite = false }) {
  const files = new Files(load, inSite);
  const evidence = await files.open("evidence.json", asEvidence, { essential: true });
  if (!evidence) return resultOf(files);
  const data = await files.open("data.json", asDocument, { essential: true });
  if (!data) return resultOf(files);

  const run = new Recount(files, evidence, data);
  try {
    await checkData(run);
    await checkPages(run, page);
  } catch (error) {
    files.differs("evidence.json or data.json", `It could not be read: ${messageOf(error)}`);
    run.figures.clear(); // none has been through every step, so none has matched
  }
  return resultOf(files, run);
}
