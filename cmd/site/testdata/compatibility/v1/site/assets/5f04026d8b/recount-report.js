// Runs recount.js in a worker, and tells the reader what it found.
import { element, number, plural } from "./dom.js";

/** @typedef {import("./recount.js").Result} Result */

const MOST_LISTED = 50;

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
function report({ matched, different, notCheckable, files }, status) {
  /** @type {Map<string, Result["different"]>} */
  const byFigure = new Map();
  for (const each of different) byFigure.set(each.figure || each.name, [...(byFigure.get(each.figure || each.name) ?? []), each]);
  const differing = byFigure.size;
  const fails = differing > 0 || files.length > 0;
  const outcome = fails ? "fails" : matched > 0 ? "holds" : "unchecked";
  const headline = { fails: "The recount does not agree with what was published.", holds: "The recount agrees.", unchecked: "Nothing could be recounted." };

  /** @type {Map<string, number>} */
  const reasons = new Map();
  for (const { reason } of notCheckable) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  const madeUp = document.querySelector(".opening .notice") ? " Rows that are a reconstruction were made to agree, so their match is no evidence." : "";

  status.replaceChildren(
    element("p", { className: `outcome ${outcome}` }, headline[outcome]),
    element("p", {}, `${number(matched)} matched, ${number(differing)} different, ${number(notCheckable.length)} not checkable.`),
    list(files, ({ path, problem }) => [element("code", {}, path), `: ${problem}`]),
    list([...byFigure.values()], describeFigure),
    list([...reasons], ([reason, count]) => [`${plural(count, "figure")} not checkable: ${reason}`]),
    element(
      "p",
      { className: "note" },
      "A second implementation recomputed each value, n and closed-form interval, and compared them with this page, data.json and evidence.json. ",
      `It starts from the derived rows, not the raw logs, and checks arithmetic, not grading.${madeUp}`,
    ),
  );
  status.dataset.outcome = outcome;
}

/** @param {Result["different"]} differences of one figure */
function describeFigure(differences) {
  const [{ figure, name }] = differences;
  // What the reader can see comes first.
  const onPage = (/** @type {{where: string}} */ { where }) => Number(where.startsWith("the page"));
  const [{ where, expected, found }] = differences.toSorted((a, b) => onPage(b) - onPage(a));
  return [
    figure ? element("a", { href: `figures/index.html#${figure}` }, name) : name,
    ": published as ",
    element("b", {}, found),
    ", recounted as ",
    element("b", {}, expected),
    element("span", { className: "note" }, ` (${where}${differences.length > 1 ? `, and ${plural(differences.length - 1, "other difference")}` : ""})`),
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
