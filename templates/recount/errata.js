// Holds each correction against the frozen releases that it lies between.
import { about } from "./common.js";
import { entriesOf } from "./document.js";
import { valueAsText } from "./labels.js";
import { asJSON } from "./text.js";
/** @import { Recount } from "./run.js" */
/** @import { Study } from "./types.js" */

/**
 * Every number and text that a document's figures hold.
 * @param {Study} study
 */
function valuesHeld(study) {
  const held = entriesOf(study).flatMap(({ value, n, lo, hi, display, unit }) => [value, n, lo, hi, display, unit]);
  return new Set(held.map((value) => valueAsText(value ?? null)));
}

/** @param {Recount} run */
export async function checkErrata(run) {
  const { errata = [], releases = [] } = run.evidence.corrections ?? {};
  const documents = [];
  for (const release of releases) documents.push(await run.files.openHashed(release, (bytes) => asJSON(bytes).study));
  if (documents.includes(undefined)) return;

  const released = documents.map(valuesHeld);
  const later = [...released.slice(1), valuesHeld(run.study)];
  for (const change of errata.flatMap(({ changes = [] }) => changes)) {
    const report = run.reporter(about(change.name));
    const movedAfter = (/** @type {Set<string>} */ values, /** @type {number} */ i) =>
      values.has(change.old) && (change.new === "" || later[i].has(change.new));
    if (!released.some(movedAfter)) {
      report("evidence.json: correction", "the values of two releases", `${change.old} to ${change.new}`);
    }
  }
}
