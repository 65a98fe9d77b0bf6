// What a board says of the view that it shows, between its controls and its table.
import { element, number, part, plainButton, plural } from "./dom.js";
/** @import { Board, Selection, View } from "./board-types.js" */

const allOf = new Intl.ListFormat("en-GB");
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** From this many bytes, the size of a download is worth a word. */
const LARGE = 1e6;

/** @param {Board} board */
export function loadingNote({ rows }) {
  const bytes = rows?.bytes ?? 0;
  return bytes < LARGE ? "Working from the rows…" : `Working from ${(bytes / 1e6).toFixed(1)} MB of rows…`;
}

/** @param {unknown} error */
export const failureNote = (error) => `The rows could not be loaded: ${/** @type {Error} */ (error).message}.`;

/**
 * "10 of 30 tasks, where size is 5x5 or 10x10"
 * @param {Selection} selection
 * @param {{title: string, labels: string[]}[]} conditions
 */
export function scopeOf({ size, whole, unit }, conditions) {
  const words = conditions.map(({ title, labels }) => `${title} is ${anyOf.format(labels)}`);
  return `${number(size)} of ${plural(whole, unit)}, where ${allOf.format(words)}`;
}

/** @type {(line: HTMLElement, ...content: (Node | string)[]) => void} */
function fillOrHide(line, ...content) {
  line.replaceChildren(...content);
  line.hidden = content.length === 0;
}

export class Notes {
  #announcer = element("p", { className: "unseen", role: "status" });
  #ignored = element("p", { className: "board-problem scripted", hidden: true });
  #progress = element("p", { className: "board-progress scripted", hidden: true });
  #label = element("div", {});
  #selection = element("div", { className: "selection", hidden: true }, this.#label);
  #count = element("span", {});
  #countLine = element("p", { className: "board-count", hidden: true }, this.#count, " ");
  #bar;
  #board;

  /**
   * @param {HTMLElement} bar of controls
   * @param {HTMLElement} pairPanel which stands among the notes
   * @param {Board} board
   * @param {(changes: Partial<View>) => void} choose
   */
  constructor(bar, pairPanel, board, choose) {
    this.#bar = bar;
    this.#board = board;
    this.#selection.append(this.#button("Back to the published results", () => choose({ tasks: new Map() })));
    this.#countLine.append(this.#button("Show all", () => choose({ search: "", filters: new Map() })));
    bar.after(this.#announcer, this.#ignored, this.#progress, this.#selection, pairPanel, this.#countLine);
  }

  /** @param {...(string | undefined)} sentences for those who cannot see a change */
  announce(...sentences) {
    this.#announcer.textContent = sentences.filter(Boolean).join(" ");
  }

  /** @param {Set<string>} parts of the address that do not fit */
  showIgnored(parts) {
    const note = `Part of this link does not fit this table, and is ignored: ${allOf.format(parts)}.`;
    fillOrHide(this.#ignored, ...(parts.size > 0 ? [note] : []));
  }

  /** @type {(shown: number, all: number, view: View) => void} */
  showCount(shown, all, { search, filters }) {
    const isNarrowed = search.trim() !== "" || filters.size > 0;
    const note = `${number(shown)} of ${number(all)} shown. Hiding entrants does not change the ranks.`;
    const hasChanged = this.#countLine.hidden === isNarrowed || (isNarrowed && this.#count.textContent !== note);
    this.#count.textContent = note;
    this.#countLine.hidden = !isNarrowed;
    if (hasChanged) this.announce(note);
  }

  /** @param {View} view */
  showWorking({ tasks }) {
    const warning = tasks.size > 0 ? " The table does not show your selection yet." : "";
    fillOrHide(this.#progress, loadingNote(this.#board), warning);
  }

  /** @type {(error: unknown, retry: () => void) => void} */
  showFailure(error, retry) {
    const note = `${failureNote(error)} The table shows the published results.`;
    fillOrHide(this.#progress, note, " ", this.#button("Try again", retry));
    this.announce(note);
  }

  /**
   * Labels the table of a reader's selection, or with none takes the label away.
   * @type {(table: HTMLElement, selection: Selection | undefined, scope: string) => void}
   */
  showDone(table, selection, scope) {
    fillOrHide(this.#progress);
    this.#selection.hidden = !selection;
    if (!selection) return;
    this.#label.replaceChildren(
      element("p", {}, element("b", {}, "Your own selection: "), `${scope}.`),
      element("p", { className: "note" }, remarksOn(selection, this.#board, table).join(" ")),
    );
  }

  /**
   * Each of these buttons goes once it has done its work, and so hands the focus to the controls.
   * @type {(text: string, act: () => void) => HTMLElement}
   */
  #button(text, act) {
    const button = plainButton(text, () => {
      part(this.#bar, "summary, button, input").focus();
      act();
    });
    button.classList.add("scripted");
    return button;
  }
}

/** @type {(selection: Selection, board: Board, table: HTMLElement) => string[]} */
function remarksOn({ size, common, unit }, { entrants }, table) {
  if (size === 0) return ["There is nothing to rank."];
  const remarks = ["Your browser recomputed this table. The rest of the page is as published."];
  if (unit === "task" && common !== size) {
    remarks.push(`At least half of the entrants attempted ${number(common)} of these tasks.`);
  }
  const reported = entrants.filter(({ status }) => status === "reported").length;
  if (reported > 0) remarks.push(`Left out because there are no rows: ${plural(reported, "reported entrant")}.`);
  if (table.querySelector("th.num[data-copied]")) remarks.push("Copied columns do not follow your selection.");
  return remarks;
}
