// Finds the points of a drawing by name, since a download has no links.
import { about, groupBy } from "./common.js";
import { pointName, wantAllDrawn } from "./drawings.js";
import { describePart } from "./parts.js";
/** @import { Drawing, Drawn } from "./drawings.js" */
/** @import { Page } from "./page.js" */

export class PointFinder {
  /** @type {Set<Drawn | undefined>} */
  found = new Set();

  /**
   * @param {Page} page
   * @param {Drawing} drawing
   */
  constructor(page, drawing) {
    this.page = page;
    this.drawing = drawing;
    this.byName = groupBy(drawing.points, ({ series, label }) => pointName(drawing, series, label));
  }

  /**
   * Wants a point of one of some names to agree with what a file has. A reported chart may repeat a label.
   * @param {string[]} names
   * @param {string} shown
   * @param {(point: Drawn) => boolean} agrees
   */
  want(names, shown, agrees) {
    const named = names.flatMap((name) => this.byName.get(name) ?? []);
    const agreeing = named.filter(agrees);
    for (const point of agreeing.length > 0 ? agreeing : named) this.found.add(point);
    if (agreeing.length > 0) return;

    const figure = named[0]?.figure;
    const expected = figure ? describePart("display", figure) : "a point of this chart";
    this.page.differs(figure ?? about(this.drawing.title), expected, shown);
  }

  wantAllFound() {
    wantAllDrawn(this.page, this.drawing, this.found);
  }
}
