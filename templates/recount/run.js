// One study's recount, as it goes: what its figures should be, and what has been found.
import { placeKey } from "./document.js";
import { describe } from "./printed.js";
/** @import { Gap } from "./coverage.js" */
/** @import { Files } from "./files.js" */
/** @import { Rows } from "./rows.js" */
/** @import { Difference, Evidence, Figure, Place, Report, Result, Study, Subject } from "./types.js" */

/** Beyond this many characters, a text in a difference is cut. */
const LONGEST_QUOTE = 240;

/** @param {unknown} value */
function quote(value) {
  const text = describe(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export class Recount {
  /** @type {Difference[]} */
  different = [];
  /** @type {Result["notCheckable"]} */
  notCheckable = [];
  /** @type {Map<string, Rows>} */
  sets = new Map();
  /** @type {Map<string, Figure>} by id, as they should be */
  figures = new Map();
  /** @type {Map<string, Figure[]>} the same, by their places and by the stat, chart or table that they are in */
  placed = new Map();

  /**
   * @param {Files} files
   * @param {Evidence} evidence
   * @param {{study: Study, sources?: {title: string, url?: string}[]}} data
   */
  constructor(files, evidence, { study, sources = [] }) {
    this.files = files;
    this.evidence = evidence;
    this.labels = evidence.labels ?? {};
    this.study = study;
    this.sources = sources;
  }

  /** @param {Figure} figure as it should be */
  addFigure(figure) {
    this.figures.set(figure.id, figure);
    const { kind, id } = figure.place;
    for (const key of new Set([placeKey(figure.place), placeKey({ kind, id })])) {
      if (!this.placed.has(key)) this.placed.set(key, []);
      this.placed.get(key)?.push(figure);
    }
  }

  /** @type {(kind: string, id: string) => Figure[]} */
  figuresIn(kind, id) {
    return this.placed.get(placeKey({ kind, id })) ?? [];
  }

  /** @param {Place} place */
  figureAt(place) {
    return this.placed.get(placeKey(place))?.[0];
  }

  /** @param {string} id */
  table(id) {
    const table = this.study.tables.find((each) => each.id === id);
    if (!table) throw new Error(`data.json has no table ${id}`);
    return table;
  }

  /** @param {string} kind */
  plots(kind) {
    return (this.evidence.plots ?? []).filter((plot) => plot.kind === kind);
  }

  /** @type {(subject: Subject, heldTo?: string) => Report} */
  reporter({ id, name }, heldTo) {
    return (where, expected, found) => {
      const difference = { figure: id, name, where, expected: quote(expected), found: quote(found) };
      this.different.push(heldTo ? { ...difference, heldTo } : difference);
    };
  }

  /** @type {(subject: Subject, reason: string) => void} */
  cannotCheck({ id, name }, reason) {
    this.notCheckable.push({ figure: id, name, reason });
  }

  /** @param {Gap} gap */
  leaveOut(gap) {
    this.files.leaveOut(gap);
  }

  /** The figures that were recomputed, and that no difference is about. */
  countMatched() {
    const others = new Set([...this.different, ...this.notCheckable].map(({ figure }) => figure));
    return [...this.figures.keys()].filter((id) => !others.has(id)).length;
  }
}
