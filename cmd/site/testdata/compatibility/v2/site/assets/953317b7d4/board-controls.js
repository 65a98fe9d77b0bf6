// A board's controls: they show a view, and report what the reader changes.
import { withoutEmpty } from "./board-address.js";
import { Menu } from "./board-menu.js";
import { element, part, plainButton } from "./dom.js";
/** @import { Board, Chosen, Entrant, Field, View } from "./board-types.js" */

/**
 * @typedef {object} Listener
 * @property {(changes: Partial<View>) => void} choose
 * @property {(menu: Menu) => void} fill is called when a menu that lacks its choices opens
 * @property {() => Entrant[]} shown gives those in view, from the top
 */

export class Controls {
  /** @type {View | undefined} */
  #view;
  #board;
  #listener;

  /**
   * @param {HTMLElement} bar
   * @param {Board} board
   * @param {Listener} listener
   */
  constructor(bar, board, listener) {
    this.#board = board;
    this.#listener = listener;
    this.search = bar.querySelector("input");
    this.search?.addEventListener("input", () => listener.choose({ search: this.search?.value }));
    this.filters = this.#menus(bar.querySelectorAll("[data-menu=filter]"), board.filters ?? [], "filters");
    this.breakdown = this.#menus(bar.querySelectorAll("[data-menu=breakdown]"), board.breakdown ?? [], "tasks");

    this.compare = /** @type {HTMLElement | null} */ (bar.querySelector(".compare"));
    this.compare?.addEventListener("click", () => this.#togglePair());
    this.sides = [this.#side(0), this.#side(1)];
    this.result = element("div", { className: "pair-result" });
    const choosers = this.sides.map((select, i) => element("label", {}, element("b", {}, "AB"[i]), select));
    const close = plainButton("Close", () => this.#togglePair());
    const top = element("div", { className: "pair-sides" }, ...choosers, close);
    this.panel = element("div", { className: "pair", role: "group", ariaLabel: `Two ${board.noun}` }, top, this.result);
    bar.inert = false;
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    if (this.search && this.search.value !== view.search) this.search.value = view.search;
    for (const menu of this.filters) menu.show(view.filters.get(menu.field.field) ?? []);
    for (const menu of this.breakdown) menu.show(view.tasks.get(menu.field.field) ?? []);

    const { pair } = view;
    if (!pair && this.panel.contains(document.activeElement)) this.compare?.focus();
    this.panel.hidden = !pair;
    this.compare?.setAttribute("aria-expanded", String(!this.panel.hidden));
    for (const [i, wanted] of (pair ?? []).entries()) {
      this.sides[i].selectedIndex = this.#board.entrants.findIndex(({ value }) => value === wanted);
    }
  }

  /** The chosen tasks, in the words of their menus. */
  taskConditions() {
    return this.breakdown.flatMap((menu) => {
      const values = this.#view?.tasks.get(menu.field.field);
      return values ? { title: menu.field.title, labels: menu.labelsOf(values) } : [];
    });
  }

  /** @type {(all: NodeListOf<HTMLDetailsElement>, fields: Field[], key: "filters" | "tasks") => Menu[]} */
  #menus(all, fields, key) {
    return fields.map((field, i) => {
      const menu = new Menu(all[i], field, (values) => {
        /** @type {Chosen} */
        const chosen = new Map(this.#view?.[key]).set(field.field, values);
        this.#listener.choose({ [key]: withoutEmpty([...chosen]) });
      });
      all[i].addEventListener("toggle", () => {
        if (all[i].open && !menu.isFilled) this.#listener.fill(menu);
      });
      return menu;
    });
  }

  /**
   * To choose the entrant of the other side swaps the two.
   * @param {0 | 1} side
   */
  #side(side) {
    const { entrants } = this.#board;
    const options = entrants.map(({ name, status }) => new Option(status === "reported" ? `${name} (reported)` : name));
    const select = element("select", { ariaLabel: `Entrant ${"AB"[side]}` }, ...options);
    select.addEventListener("change", () => {
      const [a, b] = this.#view?.pair ?? [null, null];
      const { value } = entrants[select.selectedIndex];
      const isOtherSide = value === (side === 0 ? b : a);
      if (isOtherSide) this.#listener.choose({ pair: [b, a] });
      else this.#listener.choose({ pair: side === 0 ? [value, b] : [a, value] });
    });
    return select;
  }

  /** A comparison starts with the top two in view, so that a search can pick them. */
  #togglePair() {
    if (this.#view?.pair) {
      this.#listener.choose({ pair: undefined });
      return;
    }
    const candidates = new Set([...this.#listener.shown(), ...this.#board.entrants]);
    const [a, b] = [...candidates].filter(({ status }) => status !== "reported");
    this.#listener.choose({ pair: [a.value, b.value] });
    part(this.panel, "select").focus();
  }
}
