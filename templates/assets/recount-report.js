// Runs recount.js in a worker, and tells the reader what it found.
import { element, number, plural } from "./dom.js";

/**
 * @typedef {import("./recount.js").Result} Result
 * @typedef {import("./recount.js").Difference} Difference
 */

const MOST_LISTED = 50;

const HEADLINES = {
  fails: "The recount does not agree with what was published.",
  holds: "The recount agrees.",
  unchecked: "Nothing could be recounted.",
};

const METHOD =
  "A second implementation recomputed each value, n and closed-form interval, and compared them with this page, " +
  "data.json and evidence.json. It starts from the derived rows, not the raw logs, and checks arithmetic, not grading.";

const MADE_UP = "Rows that are a reconstruction were made to agree, so their match is no evidence.";

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} status
 */
export async function run(button, status) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  delete status.dataset.outcome;
  status.textContent = "Fetching the rows and recounting…";

  const page = Array.from(document.querySelectorAll("main [data-figure][data-part]"), (node) => ({
    figure: node.getAttribute("data-figure"),
    part: node.getAttribute("data-part"),
    text: node.textContent,
  }));
  const worker = new Worker(new URL("recount.js", import.meta.url), { type: "module" });
  try {
    const result = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message || "its script did not load"));
      worker.postMessage({ base: new URL(".", location.href).href, page });
    });
    report(result, status);
  } finally {
    worker.terminate();
    button.ariaDisabled = null;
  }
}

/**
 * @param {Result} result
 * @param {HTMLElement} status
 */
function report(result, status) {
  const { matched, different, notCheckable, files } = result;
  const byFigure = groupsOf(different, ({ figure, name }) => figure || name);
  const byReason = groupsOf(notCheckable, ({ reason }) => reason);
  const outcome = outcomeOf(result);
  const counts = [
    `${number(matched)} matched`,
    `${number(byFigure.length)} different`,
    `${number(notCheckable.length)} not checkable`,
  ];
  const hasMadeUpRows = document.querySelector(".opening .notice") !== null;

  status.replaceChildren(
    element("p", { className: `outcome ${outcome}` }, HEADLINES[outcome]),
    element("p", {}, `${counts.join(", ")}.`),
    list(files, ({ path, problem }) => [element("code", {}, path), `: ${problem}`]),
    list(byFigure, describeFigure),
    list(byReason, (group) => [`${plural(group.length, "figure")} not checkable: ${group[0].reason}`]),
    element("p", { className: "note" }, hasMadeUpRows ? `${METHOD} ${MADE_UP}` : METHOD),
  );
  status.dataset.outcome = outcome;
}

/** @param {Result} result */
function outcomeOf({ matched, different, files }) {
  if (different.length > 0 || files.length > 0) return "fails";
  return matched > 0 ? "holds" : "unchecked";
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
function groupsOf(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return [...groups.values()];
}

/** @param {Difference[]} differences of one figure */
function describeFigure(differences) {
  const [first] = differences;
  // What the reader can see comes first.
  const shown = differences.find(({ where }) => where.startsWith("the page")) ?? first;
  const others = differences.length > 1 ? `, and ${plural(differences.length - 1, "other difference")}` : "";
  return [
    first.figure ? element("a", { href: `figures/index.html#${first.figure}` }, first.name) : first.name,
    ": published as ",
    element("b", {}, shown.found),
    ", recounted as ",
    element("b", {}, shown.expected),
    element("span", { className: "note" }, ` (${shown.where}${others})`),
  ];
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => (Node | string)[]} describe
 */
function list(items, describe) {
  const lines = items.slice(0, MOST_LISTED).map((item) => element("li", {}, ...describe(item)));
  if (items.length > MOST_LISTED) lines.push(element("li", {}, `And ${number(items.length - MOST_LISTED)} more.`));
  return lines.length ? element("ul", {}, ...lines) : "";
}
