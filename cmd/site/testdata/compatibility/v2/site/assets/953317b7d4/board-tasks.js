// The tasks of two entrants, grouped by who did better. Each opens to its rows.
import { collator } from "./board-table.js";
import { element, number, plainButton, plural } from "./dom.js";
import { columnsOf, tableHead, tableRow } from "./rows.js";
/** @import { ComparedTask, Comparison } from "./board-types.js" */
/** @import { RowLayout } from "./rows.js" */

/** How many tasks, or rows of a task, show before a reader asks for more. */
const BATCH = 50;

/** @type {(tasks: ComparedTask[], names: Comparison["names"], layout: RowLayout) => HTMLElement[]} */
export function taskLists(tasks, names, layout) {
  if (tasks.length === 0) return [];
  /** @type {Record<ComparedTask["outcome"], string>} */
  const titles = {
    a: `${names.a} won`,
    tie: "They tied on",
    b: `${names.b} won`,
    "only-a": `Only ${names.a} ran`,
    "only-b": `Only ${names.b} ran`,
    unscored: "One or both have no score on",
  };

  const shares = element("div", { className: "shares", ariaHidden: "true" });
  const lists = Object.entries(titles).flatMap(([outcome, title]) => {
    const group = tasks.filter((task) => task.outcome === outcome);
    const words = [`${title} `, element("b", {}, plural(group.length, "task"))];
    const isWin = outcome === "a" || outcome === "b";
    if (group.length === 0) return isWin ? element("p", { className: "no-wins" }, ...words) : [];

    const share = element("span", { className: outcome });
    share.style.flexGrow = String(group.length);
    shares.append(share);
    return disclosure(`task-group ${outcome}`, element("summary", {}, ...words), () => taskList(group, layout));
  });
  return [element("div", { className: "pair-tasks" }, shares, ...lists)];
}

/**
 * Its content is made when it first opens, since a pair may have thousands of tasks.
 * @type {(className: string, summary: HTMLElement, content: () => Node[]) => HTMLElement}
 */
function disclosure(className, summary, content) {
  const details = element("details", { className }, summary);
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  return details;
}

/** @type {(tasks: ComparedTask[], layout: RowLayout) => Node[]} */
function taskList(tasks, layout) {
  const list = element("ul", {});
  const inOrder = tasks.toSorted((x, y) => collator.compare(x.name, y.name));
  const more = inBatches(list, inOrder.length, (index) => {
    const { name, scores, rows } = inOrder[index];
    const score = (/** @type {string} */ side, /** @type {string} */ text) => {
      return element("span", { className: "task-score" }, element("small", {}, ` ${side} `), text);
    };
    const summary = element("summary", {}, element("span", {}, name), score("A", scores.a), score("B", scores.b));
    return element("li", {}, disclosure("task", summary, () => rowTable(name, { rows, columns: columnsOf(layout) })));
  });
  return [list, more];
}

/** @type {(task: string, selection: import("./rows.js").Selection) => Node[]} */
function rowTable(task, selection) {
  const body = element("tbody", {});
  const more = inBatches(body, selection.rows.length, (index) => tableRow(selection, index));
  const table = element("table", {}, tableHead(selection), body);
  const label = `Rows of ${task}`;
  return [element("div", { className: "scroller", role: "group", tabIndex: 0, ariaLabel: label }, table), more];
}

/**
 * Fills a list with its first items, and gives the button that adds the next.
 * @type {(list: HTMLElement, count: number, itemAt: (index: number) => HTMLElement) => HTMLElement}
 */
function inBatches(list, count, itemAt) {
  function addBatch() {
    const start = list.children.length;
    const items = Array.from({ length: Math.min(BATCH, count - start) }, (_, i) => itemAt(start + i));
    list.append(...items);
    const left = count - list.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = left === 0;
    return items;
  }

  const more = plainButton("", () => {
    const [first] = addBatch();
    (first.querySelector("summary") ?? list.closest("div"))?.focus();
  });
  addBatch();
  return more;
}
