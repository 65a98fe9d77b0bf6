// What both of a study's pages say of its data sets: the rows read and left out, and the rows to download.
import { about } from "./common.js";
import { find, findAll, textOf } from "./markup.js";
import { quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { DataSet } from "./types.js" */

/** @type {(page: Page, tag: Tag, set: DataSet) => void} */
function checkDataSet(page, tag, set) {
  const subject = about(`data set ${set.name}`);
  page.wantSaid(subject, find(tag, "h3"), set.name);
  page.wantEach(subject, findAll(tag, ".steps tbody tr"), set.steps, (line, { kind, reason, removed, rows }) => {
    const [label, leftOut, remaining] = findAll(line, "th,td");
    const leavesOut = kind !== "read" && kind !== "group" && removed > 0;
    page.wantText(subject, label, reason);
    page.wantSaid(subject, leftOut, leavesOut ? quantity(-removed) : []);
    page.wantSaid(subject, remaining, quantity(rows));
  });
  page.wantSaid(subject, textOf(tag, "h3,.steps,.meta,details"), ...(set.notes ?? []));
}

/** @param {Page} page */
export function checkDataSections(page) {
  const { data } = page.run.evidence;
  page.wantEach(about("Data sets"), findAll(page.root, ".data-set"), data, (tag, set) => checkDataSet(page, tag, set));

  for (const download of findAll(page.byId.get("study.downloads"), "div")) {
    const set = data.find(({ rows }) => rows?.csv.path === textOf(find(download, "dt")));
    if (set) page.wantSaid(about(`data set ${set.name}`), find(download, "dd"), quantity(set.count));
  }
}
