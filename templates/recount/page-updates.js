// Holds what the page and the feed say of a study's growth against evidence.json.
import { about } from "./common.js";
import { find, findAll } from "./markup.js";
import { dayAndYear } from "./page-corrections.js";
import { countIfAny, quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Update } from "./types.js" */
/** @import { Expected } from "./wording.js" */

/** Those who joined beyond these are counted. */
const MOST_JOINED_NAMED = 50;

const updateOf = (/** @type {Update} */ { date }) => about(`The update of ${date}`);

const newestFirst = (/** @type {Page} */ { run }) => (run.evidence.corrections?.updates ?? []).toReversed();

/** @type {(update: Update | undefined) => Expected[]} */
const countsJoined = (update) => update?.joined.map(({ names }) => quantity(names.length)) ?? [];

/**
 * "2 models joined: Ash and Birch.", for each field.
 * @type {(update: Update) => Expected[]}
 */
function whoJoined({ joined }) {
  return joined.flatMap(({ names }) => {
    const unnamed = Math.max(0, names.length - MOST_JOINED_NAMED);
    return [quantity(names.length), ...names.slice(0, MOST_JOINED_NAMED), countIfAny(unnamed)];
  });
}

/** @type {(page: Page, tag: Tag, update: Update) => void} */
function checkUpdate(page, tag, update) {
  const subject = updateOf(update);
  const moves = (update.moves ?? []).flatMap(({ title, sentences }) => [title, ...sentences]);
  page.wantSaid(subject, find(tag, "time"), dayAndYear(update.date));
  page.wantSaid(subject, find(tag, ".joined"), ...whoJoined(update));
  page.wantEach(subject, findAll(tag, "h4,li"), moves, (line, text) => page.wantText(subject, line, text));
  page.wantSaid(subject, find(tag, ".note"), quantity(update.moved ?? 0), countIfAny(update.corrected));
}

/** @param {Page} page */
export function checkUpdatesSection(page) {
  const subject = about("Updates");
  const updates = newestFirst(page);
  const shown = findAll(page.byId.get("study.updates"), ".update");
  page.wantEach(subject, shown, updates, (tag, update) => checkUpdate(page, tag, update));
  page.wantSaid(subject, find(page.root, ".grown"), ...countsJoined(updates[0]));
}

/**
 * The feed has the newest entries of the whole site, so it may lack a study's older updates.
 * @type {(page: Page, entries: Tag[]) => void}
 */
export function checkUpdatesInFeed(page, entries) {
  page.wantEach(about("Updates"), entries, newestFirst(page).slice(0, entries.length), (entry, update) => {
    page.wantSaid(updateOf(update), find(entry, "title"), ...countsJoined(update), page.run.study.title);
    page.wantSaid(updateOf(update), find(entry, "summary"), ...whoJoined(update));
  });
}
