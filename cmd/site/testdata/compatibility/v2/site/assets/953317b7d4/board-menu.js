// A menu of the values of one field, of which a reader ticks any number. With none ticked, all count.
import { collator } from "./board-table.js";
import { element, number, part, plainButton } from "./dom.js";
/** @import { Choice, Field, Value } from "./board-types.js" */

/** The least room between an open menu and the window's edge, in pixels. */
const MARGIN = 16;

export class Menu {
  /** @type {(Choice & {box: HTMLInputElement})[]} */
  #options = [];
  /** @type {Value[]} */
  #chosen = [];
  #details;
  #onChoose;

  /**
   * @param {HTMLDetailsElement} details
   * @param {Field} field
   * @param {(values: Value[]) => void} onChoose
   */
  constructor(details, field, onChoose) {
    this.#details = details;
    this.#onChoose = onChoose;
    this.field = field;
    this.summary = part(details, "summary");
    this.panel = part(details, ".choices");
    if (field.choices) this.offer(field.choices);

    details.addEventListener("toggle", () => this.#keepInWindow());
    addEventListener("resize", () => this.#keepInWindow());
    details.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      details.open = false;
      this.summary.focus();
    });
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, ({ target }) => {
        if (!details.contains(/** @type {Node} */ (target))) details.open = false;
      });
    }
  }

  get isFilled() {
    return this.#options.length > 0;
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    const onchange = () => this.#onChoose(this.#options.filter(({ box }) => box.checked).map(({ value }) => value));
    this.#options = inOrder(choices, this.field.order ?? []).map((choice) => {
      return { ...choice, box: element("input", { type: "checkbox", onchange }) };
    });

    const lines = this.#options.map(({ box, label, count }) => {
      return element("label", {}, box, element("span", {}, label), " ", element("small", {}, number(count)));
    });
    const clear = plainButton("Clear", () => this.#onChoose([]));
    this.panel.replaceChildren(element("div", { className: "list" }, ...lines), clear);
    this.show(this.#chosen);
    this.#keepInWindow();
  }

  /** @param {string} note */
  showWaiting(note) {
    this.panel.replaceChildren(element("p", { className: "note", role: "status" }, note));
  }

  /** @type {(note: string, retry: () => void) => void} */
  showFailure(note, retry) {
    const button = plainButton("Try again", () => {
      this.summary.focus(); // this button is about to go
      retry();
    });
    this.panel.replaceChildren(element("p", { className: "problem", role: "alert" }, note), button);
  }

  /** @param {Value[]} chosen */
  show(chosen) {
    this.#chosen = chosen;
    for (const { box, value } of this.#options) box.checked = chosen.includes(value);
    this.#details.classList.toggle("chosen", chosen.length > 0);

    const labels = this.labelsOf(chosen);
    const words = labels.length === 1 ? labels[0] : `${chosen.length} chosen`;
    part(this.summary, "b").textContent = chosen.length === 0 ? "All" : words;
  }

  /** @param {Value[]} values */
  labelsOf(values) {
    return this.#options.filter(({ value }) => values.includes(value)).map(({ label }) => label);
  }

  #keepInWindow() {
    if (!this.#details.open) return;
    const popup = part(this.#details, ".popup");
    const anchor = popup.offsetParent ?? this.#details;
    const right = anchor.getBoundingClientRect().left + popup.offsetWidth;
    popup.style.left = `${Math.min(0, document.documentElement.clientWidth - MARGIN - right)}px`;
  }
}

/**
 * The values that the author labelled come first, then the others as people count, and the missing one last.
 * @type {(choices: Choice[], labelled: Value[]) => Choice[]}
 */
function inOrder(choices, labelled) {
  const placeOf = (/** @type {Choice} */ { value }) => {
    if (labelled.includes(value)) return labelled.indexOf(value);
    return value === null ? labelled.length + 1 : labelled.length;
  };
  /** @type {(a: Choice, b: Choice) => number} */
  const compare = (a, b) => {
    const areNumbers = typeof a.value === "number" && typeof b.value === "number";
    return areNumbers ? Number(a.value) - Number(b.value) : collator.compare(a.label, b.label);
  };
  return choices.toSorted((a, b) => placeOf(a) - placeOf(b) || compare(a, b));
}
