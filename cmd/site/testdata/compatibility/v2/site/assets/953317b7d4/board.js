// Brings a leaderboard to life. A reader's choices go into the address, and the page shows what the address says.
//
// Search, filters and order need only the table. Chosen tasks and pairs are worked out from the rows, in a worker.
import { addressOf, keepKnown, PARTS, readAddress } from "./board-address.js";
import { ask } from "./board-client.js";
import { Controls } from "./board-controls.js";
import { failureNote, loadingNote, Notes, scopeOf } from "./board-notes.js";
import { describePair } from "./board-pair.js";
import { selectionTable } from "./board-selection.js";
import { addSortButtons, arrange, describeOrder, headingsOf, nextSort } from "./board-table.js";
import { verdictOf } from "./board-verdict.js";
import { part } from "./dom.js";
/** @import { Menu } from "./board-menu.js" */
/** @import { Answer, Board, Choice, Entrant, Question, Selection, View } from "./board-types.js" */

/** @param {HTMLElement} figure */
export function start(figure) {
  const live = new LiveBoard(figure);
  addEventListener("popstate", () => live.followAddress());
  live.followAddress();
}

/** @param {Question} question */
const keyOf = ({ tasks, pair }) => JSON.stringify([[...tasks], pair]);

class LiveBoard {
  /** @type {View} */
  view = { search: "", filters: new Map(), tasks: new Map() };
  /** @type {Set<string>} the parts of the address that do not fit */
  ignored = new Set();
  /** @type {Entrant[]} those in view, from the top */
  shown = [];
  /** @type {Map<string, Choice[]> | undefined} of tasks, once the rows have come */
  choices;
  /** Counts the questions, so that the answer to an earlier one can be dropped. */
  turn = 0;
  /** @type {Promise<Answer> | undefined} to the last question that went to the worker */
  answering;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {Board} */
    this.board = JSON.parse(part(figure, "script").textContent ?? "");
    this.published = /** @type {HTMLTableElement} */ (part(figure, "table"));
    this.table = this.published;

    const bar = part(figure, ".board-controls");
    const choose = (/** @type {Partial<View>} */ changes) => this.choose(changes);
    this.controls = new Controls(bar, this.board, {
      choose,
      fill: (menu) => this.fillMenu(menu),
      shown: () => this.shown,
    });
    this.notes = new Notes(bar, this.controls.panel, this.board, choose);

    if (this.board.entrants.length > 1) addSortButtons(this.published);
    this.published.parentElement?.addEventListener("click", ({ target }) => {
      const heading = /** @type {Element} */ (target).closest("th > button")?.parentElement;
      if (!heading) return;
      choose({ sort: nextSort(this.board, heading, this.view.sort) });
      this.notes.announce(describeOrder(heading));
    });
  }

  followAddress() {
    const { view, ignored } = readAddress(this.board, [...headingsOf(this.published).keys()]);
    this.ignored = ignored;
    this.show(view);
  }

  /** @param {Partial<View>} changes */
  choose(changes) {
    this.ignored.clear();
    this.show({ ...this.view, ...changes });

    const address = addressOf(this.board.id, this.view);
    address.hash = this.figure.id; // so that a shared link opens at the board
    // One Back undoes a whole search, and not a letter of it.
    const searching = Object.keys(changes).join() === "search" ? this.board.id : undefined;
    if (searching && history.state?.searching === searching) history.replaceState({ searching }, "", address);
    else if (address.href !== location.href) history.pushState({ searching }, "", address);
  }

  /** @param {View} view */
  show(view) {
    const isNewQuestion = keyOf(view) !== keyOf(this.view);
    this.view = view;
    this.refresh();
    if (isNewQuestion) this.recompute();
  }

  /** Shows all of the view that needs no rows. */
  refresh() {
    this.controls.show(this.view);
    this.shown = arrange(this.table, this.board, this.view);
    this.notes.showCount(this.shown.length, this.table.tBodies[0].rows.length, this.view);
    this.notes.showIgnored(this.ignored);
  }

  async loadChoices() {
    this.choices ??= await ask("choices", this.board);
    for (const menu of this.controls.breakdown) {
      if (!menu.isFilled) menu.offer(this.choices.get(menu.field.field) ?? []);
    }
  }

  /** @param {Menu} menu */
  fillMenu(menu) {
    menu.showWaiting(loadingNote(this.board));
    this.loadChoices().catch((error) => menu.showFailure(failureNote(error), () => this.fillMenu(menu)));
  }

  async recompute() {
    const turn = ++this.turn;
    const isLatest = () => turn === this.turn;
    if (this.view.tasks.size === 0 && !this.view.pair) {
      this.showAnswer({});
      return;
    }

    this.notes.showWorking(this.view);
    this.figure.classList.add("working");
    try {
      if (this.view.tasks.size > 0) await this.loadChoices();
      // Of the choices made while the worker is busy, only the last is put to it.
      await Promise.allSettled([this.answering]);
      if (!isLatest()) return;
      this.dropUnknownTasks();
      this.answering = ask("answer", this.board, this.view);
      const answer = await this.answering;
      if (isLatest()) this.showAnswer(answer);
    } catch (error) {
      if (!isLatest()) return;
      this.showAnswer({});
      this.notes.showFailure(error, () => this.recompute());
    }
  }

  dropUnknownTasks() {
    const { known, hadOthers } = keepKnown(this.view.tasks, this.choices ?? new Map());
    this.view = { ...this.view, tasks: known };
    if (hadOthers) this.ignored.add(PARTS.tasks);
  }

  /**
   * The numbers and their labels change together, so that neither is ever seen with another's.
   * @param {Answer} answer
   */
  showAnswer({ selection, comparison }) {
    const wayBack = this.table === this.published ? "" : "Showing the published results.";
    const scope = selection ? scopeOf(selection, this.controls.taskConditions()) : "";
    this.showTable(selection);
    this.notes.showDone(this.table, selection, scope);
    this.controls.result.replaceChildren(...(comparison ? describePair(comparison, scope) : []));
    this.figure.classList.remove("working");
    this.refresh();

    const verdict = comparison && verdictOf(comparison);
    this.notes.announce(selection ? `Recomputed on ${scope}.` : wayBack, verdict?.headline, verdict?.reason);
  }

  /** @param {Selection | undefined} selection */
  showTable(selection) {
    const { published } = this;
    if (this.table !== published) this.table.remove();
    this.table = selection ? selectionTable(published, this.board, selection) : published;
    if (selection) published.after(this.table);
    published.hidden = selection !== undefined;
    this.figure.classList.toggle("selected", selection !== undefined);
  }
}
