// Holds the Corrections section against evidence.json.
import { about } from "./common.js";
import { find, findAll } from "./markup.js";
import { perhaps, quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Erratum } from "./types.js" */

/**
 * The numbers of "9 March 2026".
 * @param {string} date such as 2026-03-09
 */
function dayAndYear(date) {
  const [year, , day] = date.slice(0, 10).split("-").map(Number);
  return [...quantity(day), ...quantity(year)];
}

/**
 * "481 bytes" or "1.2 kB".
 * @param {number} bytes
 */
function fileSize(bytes) {
  return perhaps(...[1, 1e3, 1e6, 1e9].map((unit) => quantity(bytes / unit, { unit: "", decimals: 1 })));
}

/** @type {(page: Page, tag: Tag, erratum: Erratum) => void} */
function checkErratum(page, tag, { date, note, changes = [] }) {
  const subject = about(`The correction of ${date}`);
  page.wantSaid(subject, find(tag, "time"), dayAndYear(date));
  page.wantText(subject, find(tag, "p"), note);
  page.wantEach(subject, findAll(tag, ".changes tbody tr"), changes, (line, change) => {
    page.wantSaid(about(change.name), line, change.name, change.old, change.new);
  });
}

/** @param {Page} page */
export function checkCorrectionsSection(page) {
  const { errata = [], withdrawn = [], releases = [] } = page.run.evidence.corrections ?? {};
  const section = page.byId.get("study.corrections");
  const subject = about("Corrections");
  page.wantEach(subject, findAll(section, ".erratum"), errata, (tag, erratum) => checkErratum(page, tag, erratum));
  page.wantEach(subject, findAll(section, ".withdrawn li"), withdrawn, (item, { claim, reason }) => {
    page.wantSaid(subject, item, claim, reason);
  });
  page.wantEach(subject, findAll(section, ".downloads div"), releases, (item, { date, bytes }) => {
    page.wantSaid(subject, item, dayAndYear(date), fileSize(bytes));
  });
}
