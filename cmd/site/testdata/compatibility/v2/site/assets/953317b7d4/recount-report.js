// Runs recount.js in a worker, and tells the reader what it found, what it read and what it did not cover.
import { element, number, plainButton, plural } from "./dom.js";

/**
 * @typedef {import("./recount.js").Result} Result
 * @typedef {import("./recount.js").Difference} Difference
 */

const MOST_LISTED = 50;

/** How long the worker's script may take to arrive. Once it runs, it watches its own downloads. */
const SECONDS_TO_START = 20;

/** @type {Record<Result["outcome"], {style: string, headline: string}>} */
const OUTCOMES = {
  differs: { style: "fails", headline: "The recount does not agree with what was published." },
  agrees: { style: "holds", headline: "The recount agrees with the files that it read." },
  "could-not-run": { style: "could-not-run", headline: "The recount could not run." },
  "nothing-recounted": { style: "unchecked", headline: "Nothing could be recounted." },
};

const NO_VERDICT = "Something that it needs did not arrive. That says nothing for or against the study.";

const METHOD =
  "A second program recomputed each value, n and interval, except bootstrap intervals, " +
  "and compared them with the files listed here. It starts from the published rows, not the raw logs. " +
  "It checks arithmetic, not grading.";

const MADE_UP = "Reconstructed rows were made to agree with the numbers, so a match on them proves nothing.";

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} status
 */
export async function run(button, status) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";

  const retry = plainButton("Try again", () => {
    button.focus(); // this button is about to go
    button.click();
  });
  try {
    report(await recountInWorker(), status, retry);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    show(status, "could-not-run", element("p", {}, `${message} Nothing was checked.`), retry);
  } finally {
    button.ariaDisabled = null;
  }
}

/** @returns {Promise<Result>} */
function recountInWorker() {
  const page = Array.from(document.querySelectorAll("main [data-figure][data-part]"), (node) => ({
    figure: node.getAttribute("data-figure"),
    part: node.getAttribute("data-part"),
    text: node.textContent,
  }));
  const worker = new Worker(new URL("recount.js", import.meta.url), { type: "module" });
  const { port1: heard, port2: progress } = new MessageChannel();

  const answer = new Promise((resolve, reject) => {
    const didNotLoad = new Error("Its script did not load.");
    const waiting = setTimeout(() => reject(didNotLoad), 1000 * SECONDS_TO_START);
    heard.onmessage = () => clearTimeout(waiting);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(message ? new Error(`${message}.`) : didNotLoad);
    worker.postMessage({ base: new URL(".", location.href).href, page, inSite: true, progress }, [progress]);
  });
  return answer.finally(() => worker.terminate());
}

/** @type {(status: HTMLElement, outcome: Result["outcome"], ...content: (Node | string)[]) => void} */
function show(status, outcome, ...content) {
  const { style, headline } = OUTCOMES[outcome];
  status.replaceChildren(element("p", { className: `outcome ${style}` }, headline), ...content);
  status.dataset.outcome = style;
}

/** @type {(result: Result, status: HTMLElement, retry: HTMLElement) => void} */
function report(result, status, retry) {
  const { outcome, matched, different, notCheckable, files, read, notCovered } = result;
  const problems = list(groupsOf(files, ({ problem }) => problem), describeFiles);
  if (outcome === "could-not-run") {
    show(status, outcome, element("p", {}, NO_VERDICT), problems, retry);
    return;
  }

  const byFigure = groupsOf(different, ({ figure, name }) => figure || name);
  const byReason = groupsOf(notCheckable, ({ reason }) => reason);
  const counts = [
    `${number(matched)} matched`,
    `${number(byFigure.length)} different`,
    `${number(notCheckable.length)} not checkable`,
  ];
  const hasMadeUpRows = document.querySelector(".opening .notice") !== null;
  show(
    status,
    outcome,
    element("p", {}, `${counts.join(", ")}.`),
    problems,
    list(byFigure, describeFigure),
    list(byReason, (group) => [`${plural(group.length, "number")} could not be checked: ${group[0].reason}`]),
    files.some(({ unread }) => unread) ? retry : "",
    element("p", { className: "note" }, hasMadeUpRows ? `${METHOD} ${MADE_UP}` : METHOD),
    disclosure(`${plural(read.length, "file")} read`, element("p", { className: "note" }, ...fileNames(read))),
    disclosure("Not covered", list(notCovered, ({ what }) => [what]), true),
  );
}

/** @type {(summary: string, content: Node | string, open?: boolean) => HTMLElement} */
function disclosure(summary, content, open = false) {
  return element("details", { open }, element("summary", {}, summary), content);
}

/**
 * Files by their paths from the study's folder, or for those outside it, from the site's root.
 * @param {string[]} paths
 */
function fileNames(paths) {
  const fromRoot = (/** @type {string} */ path) => path.replace(/^\.\.\/\.\./, "").replace(/^\.\./, "/benchmarks");
  return paths.flatMap((path) => [", ", element("code", {}, fromRoot(path))]).slice(1);
}

/** @param {Result["files"]} files that have one problem */
function describeFiles(files) {
  const [{ path, problem }] = files;
  const others = files.length > 1 ? ` The same goes for ${plural(files.length - 1, "other file")}.` : "";
  return [...fileNames([path]), `: ${problem}${others}`];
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
    shown.heldTo ? `, but ${shown.heldTo} gives ` : ", recounted as ",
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
