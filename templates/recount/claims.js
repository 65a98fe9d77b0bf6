// Holds what evidence.json says of its own figures and rows against them: claims, and the rows left after each step.
import { about } from "./common.js";
import { describePart } from "./parts.js";
import { countIfAny, pValue, quantity, says, strayNumbers } from "./wording.js";
/** @import { Recount } from "./run.js" */
/** @import { Claim, DataSet, Figure } from "./types.js" */
/** @import { Quantity } from "./wording.js" */

/** @type {(run: Recount, status: string) => Claim[]} */
export const claimsWith = (run, status) => (run.evidence.claims ?? []).filter((claim) => claim.status === status);

/**
 * A claim's `recomputed` may be any part of its figure, to the digits and at the scale that the other party printed.
 * @type {(figure: Figure) => Quantity[]}
 */
function claimableParts({ value, k, n, se, p, ci }) {
  const halfWidth = ci && (ci[1] - ci[0]) / 2;
  const parts = [value, k, n, se, p, halfWidth, ...(ci ?? [])];
  const asPrinted = (/** @type {string} */ unit) => parts.flatMap((part) => quantity(part, { unit, decimals: 0 }));
  return [...asPrinted("score"), ...asPrinted("rate"), ...pValue(p)];
}

/** @param {Recount} run */
export function checkClaims(run) {
  for (const { figure: id, name, recomputed = "" } of run.evidence.claims ?? []) {
    if (!id) continue;
    const figure = run.figures.get(id);
    const report = run.reporter({ id, name });
    if (!figure) {
      report("evidence.json: claim", "a figure with this id", id);
    } else if (strayNumbers(recomputed, [figure.display], claimableParts(figure)).length > 0) {
      report("evidence.json: a claim's recomputed value", describePart("display", figure), recomputed);
    }
  }
}

/**
 * The steps must lead to the rows that are counted.
 * @type {(run: Recount, set: DataSet) => void}
 */
export function checkSteps(run, { name, recipe, steps, count }) {
  const report = run.reporter(about(`data set ${name}`));
  for (const [i, { kind, reason, removed, rows }] of steps.entries()) {
    const leavesRowsOut = i > 0 && (kind === "exclude" || kind === "dedupe");
    const left = steps[i - 1]?.rows - removed;
    if (leavesRowsOut && rows !== left) report(`evidence.json: the rows after “${reason}”`, left, rows);
    const added = rows - steps[i - 1]?.rows;
    if (kind === "fill" && !says(reason, [countIfAny(added)])) report("evidence.json: the rows added", added, reason);
    const stacked = steps[i - 1]?.rows * (recipe.stack?.fields.length ?? 1);
    if (kind === "stack" && rows !== stacked) report(`evidence.json: the rows after “${reason}”`, stacked, rows);
  }
  const last = steps.at(-1);
  if (last && last.rows !== count) report("evidence.json: the rows after the last step", count, last.rows);
}
