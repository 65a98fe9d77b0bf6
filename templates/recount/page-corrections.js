// Holds the Corrections section against evidence.json.
import { about } from "./common.js";
import { attributeOf, find, findAll } from "./markup.js";
import { perhaps, quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Change, Erratum, SharedChanges } from "./types.js" */

/**
 * The numbers of "9 March 2026".
 * @param {string} date such as 2026-03-09
 */
export function dayAndYear(date) {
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

const correctionOf = (/** @type {string} */ date) => about(`The correction of ${date}`);

/** @type {(page: Page, date: string, within: Tag, changes: Change[]) => void} */
function checkChanges(page, date, within, changes) {
  const subject = correctionOf(date);
  const scroller = find(within, ".scroller");
  if (scroller) page.wantSaid(subject, attributeOf(scroller, "aria-label"), dayAndYear(date));
  page.wantEach(subject, findAll(within, ".changes tbody tr"), changes, (line, change) => {
    const changed = about(change.name);
    const [label, was, became] = findAll(line, "th,td");
    // A bound or an n under its own figure is named only as that.
    page.wantSaid(changed, label, line.classes.includes("detail") ? undefined : change.name);
    page.wantText(changed, was, change.was?.shown ?? change.old);
    page.wantText(changed, became, change.became?.shown ?? (change.new || "removed"));
  });
}

/** @type {(page: Page, tag: Tag, erratum: Erratum) => void} */
function checkErratum(page, tag, { date, note, changes = [] }) {
  const subject = correctionOf(date);
  page.wantSaid(subject, find(tag, "time"), dayAndYear(date));
  page.wantText(subject, find(tag, "p"), note);
  checkChanges(page, date, tag, changes);
}

/** @type {(page: Page, tag: Tag, shared: SharedChanges, errata: Erratum[]) => void} */
function checkSharedChanges(page, tag, { errata: indexes, changes }, errata) {
  const subject = about("Corrections");
  const days = [...new Set(indexes.map((i) => errata[i].date))];
  page.wantSaid(subject, find(tag, "p"), quantity(indexes.length), ...days.map(dayAndYear));
  checkChanges(page, days[days.length - 1], tag, changes);
}

/** @param {Page} page */
export function checkCorrectionsSection(page) {
  const { errata = [], shared = [], withdrawn = [], releases = [] } = page.run.evidence.corrections ?? {};
  const section = page.byId.get("study.corrections");
  const subject = about("Corrections");
  page.wantEach(subject, findAll(section, ".erratum"), errata, (tag, erratum) => checkErratum(page, tag, erratum));
  page.wantEach(subject, findAll(section, ".shared-changes"), shared, (tag, changes) => {
    checkSharedChanges(page, tag, changes, errata);
  });
  page.wantEach(subject, findAll(section, ".withdrawn li"), withdrawn, (item, { claim, reason }) => {
    page.wantSaid(subject, item, claim, reason);
  });
  page.wantEach(subject, findAll(section, ".downloads div"), releases, (item, { date, number, bytes }) => {
    page.wantSaid(subject, item, dayAndYear(date), quantity(number), fileSize(bytes));
  });
}
