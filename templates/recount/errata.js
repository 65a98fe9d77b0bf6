// Holds each correction against the frozen releases that it lies between.
import { about, onceEach, own } from "./common.js";
import { asDocument, entriesOf } from "./document.js";
import { valueAsText } from "./labels.js";
import { NUMERAL, readNumeral, styleOf } from "./printed.js";
/** @import { Recount } from "./run.js" */
/** @import { Change, Column, Printing, Report, Study } from "./types.js" */

/** @typedef {Map<string, {study: Study}>} Documents by their paths: the releases, oldest first, and then data.json */

/**
 * What a document has along a path such as study.tables[0].rows[3]["odd key"], from the document itself inwards.
 * @type {(document: unknown, path: string) => any[]}
 */
function alongPath(document, path) {
  const met = [document];
  for (const [, word, bracketed] of path.matchAll(/([^.[\]]+)|\[(\d+|".*")\]/g)) {
    met.push(own(Object(met.at(-1)), word ?? JSON.parse(bracketed)));
  }
  return met;
}

/**
 * Whether a number is shown as a reader would have seen it. It was rounded twice: to be stored, and to be shown.
 * @type {(shown: string, value: number, unit: string) => boolean}
 */
function showsStored(shown, value, unit) {
  const { scale, decimals } = styleOf(unit);
  const printed = readNumeral(shown.match(NUMERAL)?.[0] ?? "");
  const storedDecimals = Math.max(decimals, readNumeral(valueAsText(value)).decimals);
  const slack = (10 ** -printed.decimals + scale * 10 ** -storedDecimals) / 2;
  return Math.abs(printed.value - value * scale) <= slack * (1 + 1e-9);
}

/**
 * The unit of the stat, chart or column that a path ends in.
 * @type {(met: any[], path: string) => string}
 */
function unitAlong([, , , whole], path) {
  const columns = /** @type {Column[]} */ (whole.columns ?? []);
  const column = columns.find(({ key }) => path.endsWith(`].${key}`) || path.endsWith(`${JSON.stringify(key)}]`));
  return whole.unit ?? column?.unit;
}

/** @type {(documents: Documents, part: string | undefined, text: string, at: Printing, report: Report) => void} */
function checkPrinting(documents, part, text, { file, path, shown }, report) {
  const met = alongPath(documents.get(file), path);
  const value = met.at(-1);
  const isAsStored = Array.isArray(value) ? value.some(({ unit }) => unit === text) : valueAsText(value) === text;
  if (!isAsStored) {
    report(`evidence.json: a correction's value in ${file}`, value, text);
    return;
  }

  const display = path.endsWith(".value") ? met.at(-2).display : undefined;
  if (shown === text || shown === display) return;
  const isShown = typeof value === "number" && showsStored(shown, value, part === "n" ? "" : unitAlong(met, path));
  const hasMoreNumbers = !display?.endsWith(shown.replace(/^[^(]*/, "")) && (shown.match(NUMERAL) ?? []).length > 1;
  if (!isShown || hasMoreNumbers) report(`evidence.json: a correction's value in ${file}`, display ?? text, shown);
}

/** Every number and text that a document's figures hold. */
const valuesHeld = onceEach((/** @type {{study: Study}} */ { study }) => {
  const held = entriesOf(study).flatMap(({ value, n, lo, hi, display, unit }) => [value, n, lo, hi, display, unit]);
  const units = [...study.charts, ...study.tables.flatMap(({ columns }) => columns)].map(({ unit }) => unit);
  return new Set([...held, ...units].map((value) => valueAsText(value ?? null)));
});

/**
 * An older site does not say where a changed number is, so it need only be somewhere in a document and the next.
 * @type {(documents: Documents, change: Change) => boolean}
 */
function isBetweenDocuments(documents, change) {
  const held = Array.from(documents.values(), valuesHeld);
  const became = (/** @type {Set<string>} */ values) => change.new === "" || values.has(change.new);
  return held.slice(1).some((next, i) => held[i].has(change.old) && became(next));
}

/** @type {(run: Recount, documents: Documents, change: Change) => void} */
function checkChange(run, documents, change) {
  const { name, part, was, became } = change;
  const report = run.reporter(about(name));
  if (was) checkPrinting(documents, part, change.old, was, report);
  if (became) checkPrinting(documents, part, change.new, became, report);
  if (!was && !isBetweenDocuments(documents, change)) {
    report("evidence.json: a correction", "the values of two releases", `${change.old} to ${change.new}`);
  }
}

/** @param {Recount} run */
export async function checkErrata(run) {
  const { errata = [], shared = [], releases = [], updates = [] } = run.evidence.corrections ?? {};
  if (updates.length > 0) run.leaveOut("updates");

  /** @type {Documents} */
  const documents = new Map();
  for (const release of releases) {
    const document = await run.files.openHashed(release, asDocument);
    if (document) documents.set(release.path, document);
  }
  if (documents.size < releases.length) return;

  documents.set("data.json", { study: run.study });
  for (const change of [...errata, ...shared].flatMap(({ changes = [] }) => changes)) {
    checkChange(run, documents, change);
  }
}
