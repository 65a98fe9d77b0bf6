// A heat map on a study's page.
import { about, own, takeOut } from "./common.js";
import { checkPlot, heatMapDrawing } from "./drawings.js";
import { find, findAll } from "./markup.js";
import { checkChartData, checkCredits, findFrame } from "./page-frames.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Plot, Table } from "./types.js" */

/**
 * Each number of a heat map must stand in its own row and column. The names of the columns may come several times.
 * @type {(page: Page, frame: Tag, table: Table) => void}
 */
function checkHeatMapGrid(page, frame, { id, title, columns: [first, ...columns], rows }) {
  const subject = about(title);
  const lines = findAll(frame, ".rc-heatmap tr");
  for (const line of findAll(frame, ".rc-columns")) {
    takeOut(lines, line);
    const [, ...headings] = findAll(line, "th");
    page.wantEach(subject, headings, columns, (heading, { label }) => page.wantText(subject, heading, label));
  }
  page.wantEach(subject, lines, rows, (line, row, i) => {
    page.wantText(subject, find(line, "th"), String(own(row, first.key)));
    page.wantEach(subject, findAll(line, "td"), columns, (cell, { key }) => {
      const figure = page.run.figureAt({ kind: "table", id, row: i + 1, column: key });
      if (figure && figure.value !== null) page.wantFigure(figure, cell, "value");
      else page.wantSaid(subject, cell);
    });
  });
}

/** @type {(page: Page, plot: Plot) => void} */
export function checkHeatMapFrame(page, plot) {
  const table = page.run.table(plot.id);
  const frame = findFrame(page, `chart.${plot.id}`, table.title);
  if (!frame) return;
  const drawing = heatMapDrawing(page.run, plot);
  page.wantText(about(table.title), find(frame, "figcaption p"), plot.subtitle);
  checkPlot(page, frame, drawing);
  if (drawing.points.length > 0) checkHeatMapGrid(page, frame, table);
  checkChartData(page, frame, drawing, [table.columns[0].label, plot.x.label, plot.y.label]);
  checkCredits(page, frame, { ...table, note: plot.note }, drawing.points.map(({ figure }) => figure));
}
