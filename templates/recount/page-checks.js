// Holds the Checks section, and the cautions that repeat it beside figures, against evidence.json.
import { claimsWith } from "./claims.js";
import { about } from "./common.js";
import { attributeOf, find, findAll, textOf } from "./markup.js";
import { countIfAny, perhaps, quantity, says } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Claim, Finding, Subject } from "./types.js" */

/** A page lists this many of a finding's figures, and of its rows. */
const MOST_OF_A_FINDING = 20;

const findingSubject = (/** @type {number} */ number) => about(`Finding ${number}`);

/** @type {(page: Page, tag: Tag, finding: Finding, subject: Subject) => void} */
function checkFinding(page, tag, finding, subject) {
  const { details = [], figures = [], rows = [] } = finding;
  page.wantSaid(subject, find(tag, ".message"), finding.message, perhaps(finding.code));
  page.wantSaid(subject, find(tag, ".reply"), finding.acknowledged ?? perhaps(finding.advice));
  page.wantSaid(subject, find(tag, "summary"), ...[details, figures, rows].map(({ length }) => countIfAny(length)));

  const named = figures.slice(0, MOST_OF_A_FINDING).flatMap((id) => page.run.figures.get(id)?.name ?? []);
  const located = rows.slice(0, MOST_OF_A_FINDING).map(({ file, line }) => `${file}:${line}`);
  const unlisted = figures.length + rows.length - named.length - located.length;
  page.wantSaid(subject, find(tag, "ul"), ...details, ...named, ...located, countIfAny(unlisted));
}

/** @type {(page: Page, line: Tag, claim: Claim) => void} */
function checkClaimLine(page, line, { figure = "", name, printed, recomputed, reason }) {
  const subject = { id: figure, name };
  const [label, theirs, ours] = findAll(line, "th,td");
  page.wantSaid(subject, label, name, reason);
  page.wantText(subject, theirs, printed);
  if (recomputed) page.wantText(subject, ours, recomputed);
  else page.wantSaid(subject, ours);
}

/** @type {(page: Page, section: Tag | undefined) => void} */
function checkClaimTables(page, section) {
  const subject = about("Numbers printed elsewhere");
  const [disputed, ...others] = ["disputed", "matched", "unchecked"].map((status) => claimsWith(page.run, status));
  const lines = findAll(section, ".claims tbody tr");
  page.wantEach(subject, lines, [disputed, ...others].flat(), (line, claim) => checkClaimLine(page, line, claim));

  const groups = findAll(section, "details").filter((group) => find(group, ".claims"));
  const summaries = groups.map((group) => textOf(find(group, "summary")));
  const spoken = groups.map((group) => attributeOf(find(group, ".scroller"), "aria-label"));
  const counts = others.map(({ length }) => countIfAny(length));
  for (const labels of [summaries, spoken]) page.wantSaid(subject, labels.join(" "), ...counts);
}

/** @type {(page: Page, section: Tag | undefined) => void} */
function checkCheckLists(page, section) {
  const { checks = [] } = page.run.evidence;
  const listed = textOf(section, ".finding,.claims,summary");
  const words = checks.flatMap(({ title, detail, unchecked }) => [title, detail, unchecked]);
  page.wantKnown(about("Checks"), listed, words);

  const passed = checks.filter(({ status }) => status === "passed");
  page.wantEach(about("Checks that passed"), findAll(section, ".passed li"), passed, (item, check) => {
    page.wantSaid(about(check.title), item, check.title, check.detail, check.unchecked);
  });
}

/** @param {Page} page */
export function checkChecksSection(page) {
  const section = page.byId.get("study.checks");
  page.wantEach(about("Findings"), findAll(section, ".finding"), page.run.evidence.findings ?? [], (tag, each, i) => {
    checkFinding(page, tag, each, findingSubject(i + 1));
  });
  checkClaimTables(page, section);
  checkCheckLists(page, section);
}

/**
 * The banner that repeats each unconfirmed choice above the study.
 * @param {Page} page
 */
export function checkBanner(page) {
  const subject = about("Unconfirmed choices");
  const guesses = (page.run.evidence.findings ?? []).filter(({ code }) => code === "unconfirmed");
  const points = findAll(page.root, ".opening .banner .point");
  page.wantEach(subject, points, guesses, (point, guess) => page.wantText(subject, point, guess.message));
}

/**
 * The disputes and findings that stand beside the figures that they are about.
 * @param {Page} page
 */
export function checkCautions(page) {
  const disputed = claimsWith(page.run, "disputed");
  for (const text of findAll(page.root, ".dispute").map((tag) => textOf(tag))) {
    const isKnown = disputed.some((claim) => says(text, [claim.name, claim.printed, claim.recomputed, claim.reason]));
    if (!isKnown) page.differs(about("A dispute"), "one of those in evidence.json", text);
  }

  for (const caution of findAll(page.root, ".concern,.caution")) {
    const link = find(caution, "a") ?? caution;
    const number = Number(/#study\.finding\.(\d+)$/.exec(attributeOf(link, "href"))?.[1]);
    const finding = page.run.evidence.findings?.[number - 1];
    const shown = `${textOf(caution)} ${attributeOf(caution, "title")}`;
    if (finding) page.wantSaid(findingSubject(number), shown, quantity(number), perhaps(finding.message));
    else page.wantSaid(about("A caution"), shown);
  }
}
