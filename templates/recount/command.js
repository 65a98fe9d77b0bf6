// The recount as a command under Node.
import { groupBy } from "./common.js";
import { recount } from "./study.js";
/** @import { PageNumber, Result } from "./types.js" */

/** An element with a data-part: its tag, its attributes, that part, and its content. */
const MARKED_ELEMENT = /<(\w+)( [^<>]*\bdata-part="(\w+)"[^<>]*)>(.*?)<\/\1>/gs;

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'" };

/**
 * Reads the marked numbers from HTML as Recount writes it. In a browser the page reads them from the DOM.
 * @param {string} html
 * @returns {PageNumber[]}
 */
function numbersInHTML(html) {
  const numbers = [];
  for (const [, , attributes, part, content] of html.matchAll(MARKED_ELEMENT)) {
    const figure = /\bdata-figure="([^"]*)"/.exec(attributes)?.[1];
    if (!figure) continue;
    const withoutTags = content.replace(/<[^>]*>/g, "");
    const text = withoutTags.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
    numbers.push({ figure, part, text });
  }
  return numbers;
}

/** @type {(study: string, result: Result) => string} */
function summary(study, { matched, different, notCheckable, files }) {
  const differing = new Set(different.map(({ figure, name }) => figure || name));
  const lines = [`${study}: ${matched} matched, ${differing.size} different, ${notCheckable.length} not checkable`];
  for (const { path, problem } of files) lines.push(`  ${path}: ${problem}`);
  for (const { figure, name, where, expected, found } of different) {
    const subject = figure ? `${name} (${figure})` : name;
    lines.push(`  ${subject}: ${where} has ${found}; the recount gives ${expected}`);
  }
  for (const [reason, all] of groupBy(notCheckable, (each) => each.reason)) {
    lines.push(`  not checkable (${all.length}): ${reason}`);
  }

  // A site's text must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

/**
 * Node's own modules, which are loaded only there.
 * @typedef {{fs: typeof import("node:fs"), paths: typeof import("node:path")}} NodeModules
 */

/**
 * The folders of a site's studies, or the one folder of a study.
 * @type {(node: NodeModules, dir: string) => string[]}
 */
function studyFolders({ fs, paths }, dir) {
  const isStudy = (/** @type {string} */ folder) =>
    ["evidence.json", "data.json"].some((name) => fs.existsSync(paths.join(folder, name)));

  const benchmarks = paths.join(dir, "benchmarks");
  if (!fs.existsSync(benchmarks)) return isStudy(dir) ? [dir] : [];
  const names = fs.readdirSync(benchmarks).sort();
  return names.map((name) => paths.join(benchmarks, name)).filter(isStudy);
}

/** @type {(node: NodeModules, folder: string) => Promise<Result>} */
async function recountFolder({ fs, paths }, folder) {
  const pages = ["index.html", "figures/index.html"].filter((name) => fs.existsSync(paths.join(folder, name)));
  const page = pages.flatMap((name) => numbersInHTML(fs.readFileSync(paths.join(folder, name), "utf8")));
  const result = await recount({ load: (path) => fs.promises.readFile(paths.join(folder, path)), page });
  if (!pages.includes("index.html")) {
    result.notCheckable.push({ figure: "", name: "index.html", reason: "The folder has no page to compare with." });
  }
  return result;
}

/**
 * Runs the command line, and gives its exit code.
 * @type {(node: NodeModules, script: string, args: string[]) => Promise<number>}
 */
async function runCommand(node, script, args) {
  const [dir, ...extra] = args.filter((arg) => arg !== "--json");
  if (!dir || dir.startsWith("-") || extra.length > 0) {
    console.error(`usage: node ${node.paths.basename(script)} [--json] SITE-OR-STUDY-FOLDER`);
    return 2;
  }
  const folders = studyFolders(node, dir);
  if (folders.length === 0) {
    console.error(`${dir}: no study here. Give a site's folder, or one that has evidence.json, data.json and rows/.`);
    return 1;
  }

  /** @type {Map<string, Result>} */
  const results = new Map();
  for (const folder of folders) {
    const name = node.paths.basename(node.paths.resolve(folder));
    results.set(name, await recountFolder(node, folder));
  }

  if (args.includes("--json")) {
    console.log(JSON.stringify(Object.fromEntries(results), null, 2));
  } else {
    for (const [name, result] of results) console.log(summary(name, result));
    console.log("The recount starts from the derived rows. It checks arithmetic, not grading.");
  }
  const anyFails = [...results.values()].some(({ different, files }) => different.length > 0 || files.length > 0);
  return anyFails ? 1 : 0;
}

/** Does nothing where Node imports this file as a module. */
export async function runUnderNode() {
  const fs = await import("node:fs");
  const paths = await import("node:path");
  const { fileURLToPath } = await import("node:url");

  const [, script, ...args] = process.argv;
  if (!script || !fs.existsSync(script)) return;
  const isThisFile = fs.realpathSync(script) === fs.realpathSync(fileURLToPath(import.meta.url));
  if (isThisFile) process.exitCode = await runCommand({ fs, paths }, script, args);
}
