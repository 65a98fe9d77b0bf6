// Brings a leaderboard to life. A reader's choices go into the address, and the page shows what the address says.
//
// Search, filters and order need only the table. Chosen tasks and pairs are worked out from the rows, in a worker.
import { addressOf, keepKnown, PARTS, readAddress } from "./board-address.js";
import { ask } from "./board-client.js";
import { Controls } from "./board-controls.js";
import { ignoredNote, loadingNote, scopeOf, selectionLabel, shownNote, sortNote } from "./board-notes.js";
import { describePair } from "./board-pair.js";
import { selectionTable } from "./board-selection.js";
import { addSortButtons, arrange, headingsOf, nextSort } from "./board-table.js";
import { verdictOf } from "./board-verdict.js";
import { element, part, plainButton } from "./dom.js";
/** @import { Menu } from "./board-menu.js" */
/** @import { Answer, Board, Choice, Chosen, Entrant, Question, Selection, View } from "./board-types.js" */

/** @param {HTMLElement} figure */
export function start(figure) {
  const reader = new BoardReader(figure);
  addEventListener("popstate", () => reader.followAddress());
  reader.followAddress();
}

/** @param {Question} question */
const keyOf = ({ tasks, pair }) => JSON.stringify([[...tasks], pair]);

class BoardReader {
  /** @type {View} */
  view = { search: "", filters: new Map(), tasks: new Map() };
  /** @type {string[]} the parts of the address that do not fit */
  ignored = [];
  /** @type {Entrant[]} */
  shown = [];
  /** @type {Map<string, Choice[]> | undefined} of tasks, once the rows have come */
  choices;
  /** Counts the questions, so that the answer to an earlier one can be dropped. */
  turn = 0;

  ignoredLine = element("p", { className: "board-problem scripted", hidden: true });
  progress = element("p", { className: "board-progress scripted", hidden: true });
  banner = element("div", { className: "selection", hidden: true });
  count = element("span", {});
  announcer = element("p", { className: "unseen", role: "status" });

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {Board} */
    this.board = JSON.parse(part(figure, "script").textContent ?? "");
    this.published = /** @type {HTMLTableElement} */ (part(figure, "table"));
    this.table = this.published;
    this.bar = part(figure, ".board-controls");
    this.controls = new Controls(this.bar, this.board, {
      choose: (changes) => this.choose(changes),
      fill: (menu) => this.fillMenu(menu),
      shown: () => this.shown.filter(({ status }) => status !== "reported").map(({ value }) => value),
    });

    const showAll = this.button("Show all", () => this.choose({ search: "", filters: new Map() }));
    this.countLine = element("p", { className: "board-count" }, this.count, " ", showAll);
    const back = () => this.choose({ tasks: new Map() });
    this.banner.append(element("div", {}), this.button("Back to the published results", back));
    this.bar.after(this.announcer, this.ignoredLine, this.progress, this.banner, this.controls.panel, this.countLine);

    if (this.board.entrants.length > 1) addSortButtons(this.published);
    this.published.parentElement?.addEventListener("click", ({ target }) => {
      const heading = /** @type {Element} */ (target).closest("th > button")?.parentElement;
      if (heading) this.choose({ sort: nextSort(this.board, heading, this.view.sort) });
    });
  }

  /**
   * A button that goes once it has done its work, and so hands the focus to the controls.
   * @type {(text: string, act: () => void) => HTMLElement}
   */
  button(text, act) {
    const button = plainButton(text, () => {
      part(this.bar, "summary, button, input").focus();
      act();
    });
    button.classList.add("scripted");
    return button;
  }

  /** @param {...string} sentences for those who cannot see the change */
  announce(...sentences) {
    this.announcer.textContent = sentences.filter(Boolean).join(" ");
  }

  followAddress() {
    const { view, ignored } = readAddress(this.board, [...headingsOf(this.published).keys()]);
    this.ignored = ignored;
    this.show(view);
  }

  /** @param {Partial<View>} changes */
  choose(changes) {
    // One Back undoes a whole search, and not a letter of it.
    const searching = Object.keys(changes).join() === "search" ? this.board.id : undefined;
    const goesOn = searching !== undefined && history.state?.searching === searching;
    this.ignored = [];
    this.show({ ...this.view, ...changes });

    const address = addressOf(this.board.id, this.view);
    address.hash = this.figure.id;
    if (goesOn) history.replaceState({ searching }, "", address);
    else if (address.href !== location.href) history.pushState({ searching }, "", address);
  }

  /** @param {View} view */
  show(view) {
    const before = this.view;
    const countBefore = this.count.textContent;
    this.view = view;
    this.refresh();

    if (keyOf(view) !== keyOf(before)) this.recompute();
    else if (JSON.stringify(view.sort) !== JSON.stringify(before.sort)) this.announce(sortNote(this.table, view.sort));
    else if (this.count.textContent !== countBefore) this.announce(this.count.textContent || "All are shown.");
  }

  /** Shows all of the view that needs no rows. */
  refresh() {
    const { board, view, table, ignored } = this;
    this.controls.show(view);
    this.shown = arrange(table, board, view);

    const isNarrowed = view.search.trim() !== "" || view.filters.size > 0;
    this.count.textContent = isNarrowed ? shownNote(this.shown.length, table.tBodies[0].rows.length, board.noun) : "";
    this.countLine.hidden = !isNarrowed;
    this.ignoredLine.textContent = ignored.length > 0 ? ignoredNote(ignored) : "";
    this.ignoredLine.hidden = ignored.length === 0;
  }

  async loadChoices() {
    const choices = this.choices ?? (await ask("choices", this.board));
    this.choices = choices;
    for (const menu of this.controls.breakdown) {
      if (!menu.isFilled) menu.offer(choices.get(menu.field.field) ?? []);
    }
    return choices;
  }

  /** @param {Menu} menu */
  async fillMenu(menu) {
    menu.panel.replaceChildren(element("p", { className: "note" }, loadingNote(this.board)));
    try {
      await this.loadChoices();
    } catch (error) {
      const retry = plainButton("Try again", () => {
        menu.summary.focus();
        this.fillMenu(menu);
      });
      menu.panel.replaceChildren(element("p", { className: "problem", role: "alert" }, failure(error)), retry);
    }
  }

  async recompute() {
    const turn = ++this.turn;
    if (this.view.tasks.size === 0 && !this.view.pair) {
      this.showAnswer({});
      return;
    }

    this.showProgress(loadingNote(this.board));
    this.figure.classList.add("working");
    try {
      if (this.view.tasks.size > 0) await this.loadChoices();
      if (turn !== this.turn) return;
      this.dropUnknownTasks();
      const { tasks, pair } = this.view;
      const answer = await ask("answer", this.board, { tasks, pair });
      if (turn === this.turn) this.showAnswer(answer);
    } catch (error) {
      if (turn !== this.turn) return;
      this.showAnswer({});
      const problem = `${failure(error)} The table shows the published results.`;
      this.showProgress(problem, " ", this.button("Try again", () => this.recompute()));
      this.announce(problem);
    }
  }

  dropUnknownTasks() {
    const { known, hadOthers } = keepKnown(this.view.tasks, this.choices ?? new Map());
    this.view = { ...this.view, tasks: known };
    if (hadOthers && !this.ignored.includes(PARTS.tasks)) this.ignored.push(PARTS.tasks);
  }

  /** @param {...(Node | string)} content none when there is nothing to wait for */
  showProgress(...content) {
    this.progress.replaceChildren(...content);
    this.progress.hidden = content.length === 0;
  }

  /**
   * The numbers and their labels change together, so that neither is ever seen with another's.
   * @param {Answer} answer
   */
  showAnswer({ selection, comparison }) {
    const wasSelected = this.table !== this.published;
    const scope = selection && scopeOf(selection, this.conditions(this.view.tasks));
    this.figure.classList.remove("working");
    this.showProgress();
    this.showSelection(selection, scope ?? "");

    const verdict = comparison && verdictOf(comparison);
    const about = scope ? `your selection of ${scope}` : "all the tasks";
    this.controls.result.replaceChildren(...(comparison && verdict ? describePair(comparison, verdict, about) : []));
    this.refresh();

    const returned = wasSelected ? "Showing the published results." : "";
    this.announce(scope ? `Recomputed on ${scope}.` : returned, verdict?.headline ?? "", verdict?.reason ?? "");
  }

  /** @param {Chosen} tasks */
  conditions(tasks) {
    return this.controls.breakdown.flatMap((menu) => {
      const values = tasks.get(menu.field.field);
      return values ? { title: menu.field.title, labels: menu.labelsOf(values) } : [];
    });
  }

  /** @type {(selection: Selection | undefined, scope: string) => void} */
  showSelection(selection, scope) {
    const { published, board } = this;
    if (this.table !== published) this.table.remove();
    this.table = selection ? selectionTable(published, board, selection) : published;
    published.hidden = this.banner.hidden = false;
    this.figure.classList.toggle("selected", selection !== undefined);
    if (!selection) {
      this.banner.hidden = true;
      return;
    }
    published.hidden = true;
    published.after(this.table);
    this.table.hidden = selection.size === 0;
    this.banner.firstElementChild?.replaceWith(selectionLabel(board, selection, scope, this.table));
  }
}

/** @param {unknown} error */
const failure = (error) => `The rows could not be used: ${/** @type {Error} */ (error).message}.`;
