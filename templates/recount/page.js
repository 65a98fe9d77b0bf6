// A page or picture that is being held against a study's figures, and the ways in which to do so.
import { about, own, plainText } from "./common.js";
import { asMarkup, attributeOf, find, findAll, textOf } from "./markup.js";
import { describePart, prints } from "./parts.js";
import { departure, strayNumbers } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Recount } from "./run.js" */
/** @import { Figure, PageNumber, Subject } from "./types.js" */
/** @import { Expected, Quantity } from "./wording.js" */

/** What a difference calls the study's own page. Any other file goes by its path. */
export const STUDY_PAGE = "the page";

/** A number that links to its figure. */
export const MARK = "[data-figure]";

/** What stands among other text, but is checked on its own. */
export const CHECKED_APART = ".dispute,.concern,.caution";

/** @type {(run: Recount, where: string, number: PageNumber) => void} */
export function checkMark(run, where, { figure: id, part, text }) {
  const figure = run.figures.get(id);
  if (!figure) {
    run.reporter({ id, name: id })(where, "a figure in evidence.json", text);
  } else if (!prints(plainText(text), part, figure)) {
    run.reporter(figure)(`${where}: ${part}`, describePart(part, figure), text);
  }
}

/**
 * Two long texts from just before where they part.
 * @type {(a: string, b: string) => [string, string]}
 */
function fromFirstDifference(a, b) {
  const charactersBefore = 40;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const start = shared - charactersBefore;
  return start > 0 ? [`…${a.slice(start)}`, `…${b.slice(start)}`] : [a, b];
}

/**
 * Each check takes an element or its text. An element that is not there has no text.
 * @typedef {Tag | string | undefined} Shown
 */

const shownText = (/** @type {Shown} */ shown) => (typeof shown === "string" ? plainText(shown) : textOf(shown));

export class Page {
  /**
   * @param {Recount} run
   * @param {string} path
   * @param {Tag} [root]
   */
  constructor(run, path, root) {
    this.run = run;
    this.where = path === "index.html" ? STUDY_PAGE : path;
    this.root = root;
    /** @type {string | undefined} the page that this file is a copy of, in part */
    this.heldTo = undefined;
    this.byId = new Map(findAll(root, "[id]").map((tag) => [attributeOf(tag, "id"), tag]));
  }

  /**
   * A file that is compared with this page, and not with the rows.
   * @param {string} path
   */
  copyAt(path) {
    const copy = new Page(this.run, path);
    copy.heldTo = this.where;
    return copy;
  }

  /** @type {(subject: Subject, expected: unknown, found: unknown) => void} */
  differs(subject, expected, found) {
    this.run.reporter(subject, this.heldTo)(this.where, expected || "nothing", found || "nothing");
  }

  /** @type {(subject: Subject, shown: Shown, expected: string | undefined) => void} */
  wantText(subject, shown, expected) {
    const wanted = plainText(expected ?? "");
    const found = shownText(shown);
    if (found !== wanted) this.differs(subject, ...fromFirstDifference(wanted, found));
  }

  /**
   * Wants some words and numbers in order, and no other number.
   * @type {(subject: Subject, shown: Shown, ...expected: Expected[]) => void}
   */
  wantSaid(subject, shown, ...expected) {
    const first = departure(shownText(shown), expected);
    if (first) this.differs(subject, ...fromFirstDifference(first.expected, first.found));
  }

  /**
   * Wants each number to be within some known words, or one of some known numbers.
   * @type {(subject: Subject, shown: Shown, words: (string | undefined)[], numbers?: Quantity[]) => void}
   */
  wantKnown(subject, shown, words, numbers) {
    for (const stray of strayNumbers(shownText(shown), words, numbers)) {
      this.differs(subject, "no such number", stray);
    }
  }

  /**
   * Wants an element for each item, in order, and checks each against its item.
   * @template Found, Item
   * @param {Subject} subject
   * @param {Found[]} tags
   * @param {Item[]} items
   * @param {(tag: Found, item: Item, index: number) => void} check
   */
  wantEach(subject, tags, items, check) {
    if (tags.length !== items.length) this.differs(subject, `${items.length} entries`, `${tags.length} entries`);
    else for (const [i, tag] of tags.entries()) check(tag, items[i], i);
  }

  /**
   * Wants every number of an element to be linked to one figure, but for some that are known.
   * @type {(figure: Figure, tag: Tag | undefined, unlinked?: Quantity[]) => void}
   */
  wantOnlyFigure(figure, tag, unlinked) {
    for (const mark of findAll(tag, MARK)) {
      const id = attributeOf(mark, "data-figure");
      if (id !== figure.id) this.differs(figure, describePart("display", figure), `${textOf(mark)}, of ${id}`);
    }
    this.wantKnown(figure, textOf(tag, `${MARK},title,${CHECKED_APART}`), [], unlinked);
  }

  /**
   * Wants an element to print one of some parts of a figure, and no other figure.
   * @type {(figure: Figure, tag: Tag | undefined, ...parts: string[]) => void}
   */
  wantFigure(figure, tag, ...parts) {
    const part = attributeOf(find(tag, MARK), "data-part");
    if (parts.includes(part)) this.wantOnlyFigure(figure, tag);
    else this.differs(figure, `${describePart(parts[0], figure)}, with its link`, textOf(tag));
  }

  /** @type {(subject: Subject, what: string, isMarked: boolean, isSo: boolean) => void} */
  wantMarked(subject, what, isMarked, isSo) {
    const mark = `the mark of ${what}`;
    if (isMarked !== isSo) this.differs(subject, isSo && mark, isMarked && mark);
  }

  /**
   * Holds each linked number against its figure, and each phrase against its leaderboard.
   * @param {Tag | undefined} within
   */
  checkMarks(within) {
    for (const mark of findAll(within, MARK)) {
      const number = { figure: attributeOf(mark, "data-figure"), part: attributeOf(mark, "data-part") };
      checkMark(this.run, this.where, { ...number, text: textOf(mark) });
    }
    for (const mark of findAll(within, "[data-phrase]")) {
      const id = attributeOf(mark, "data-board");
      const board = this.run.evidence.leaderboards?.find(({ table }) => table === id);
      this.wantText(about(`leaderboard ${id}`), mark, own(board?.phrases ?? {}, attributeOf(mark, "data-phrase")));
    }
  }
}

/** @type {(run: Recount, path: string, check: (page: Page) => unknown) => Promise<unknown>} */
export function readPage(run, path, check) {
  return run.files.open(path, (bytes) => check(new Page(run, path, asMarkup(bytes))));
}
