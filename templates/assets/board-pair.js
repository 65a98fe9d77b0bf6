// Shows two entrants against each other: the verdict, the difference and its interval, and who won which tasks.
import { taskLists } from "./board-tasks.js";
import { element } from "./dom.js";
/** @import { Comparison, Gap } from "./board-types.js" */
/** @import { Verdict } from "./board-verdict.js" */

/** The drawing of a difference reaches this many times as far as its farther bound. */
const HEADROOM = 1.1;

/**
 * @param {Comparison} comparison
 * @param {Verdict} verdict
 * @param {string} scope the tasks that it is about, in words
 */
export function describePair(comparison, { kind, headline, reason }, scope) {
  const { names, gap, lowerIsBetter } = comparison;
  const direction = lowerIsBetter ? " Lower scores are better." : "";
  const summary = element(
    "div",
    { className: "pair-summary" },
    element("p", { className: "headline" }, headline),
    element("p", { className: "reason" }, reason),
    element("p", { className: "note" }, `Worked out in your browser, on ${scope}.${direction}`),
  );
  summary.dataset.verdict = kind;
  if (!gap) return [summary];

  const evidence = element("div", { className: "pair-numbers" }, facts(comparison, gap));
  if (gap.ci) evidence.append(drawing(gap.difference, gap.ci, lowerIsBetter));
  return [summary, evidence, ...taskLists(comparison.tasks, names, comparison.layout)];
}

/** @type {(comparison: Comparison, gap: Gap) => HTMLElement} */
function facts({ scores, level }, { printed }) {
  const percent = Number((100 * level).toPrecision(12));
  const all = [
    ["Scores", `${scores.a} and ${scores.b}`],
    ["A minus B", printed.difference],
    [`${percent}% interval`, printed.interval],
    ["p, uncorrected", printed.p],
  ];
  const given = all.flatMap(([label = "", text]) => {
    return text ? element("div", {}, element("dt", {}, label), element("dd", {}, text)) : [];
  });
  return element("dl", {}, ...given);
}

/**
 * The difference and its interval, around a line at 0. It repeats the numbers above it, and so is for the eye alone.
 * @type {(difference: number, ci: [number, number], lowerIsBetter: boolean) => HTMLElement}
 */
function drawing(difference, [lo, hi], lowerIsBetter) {
  const reach = HEADROOM * Math.max(Math.abs(lo), Math.abs(hi));
  const track = element("div", { className: "track" });
  for (const [name, value] of Object.entries({ lo, hi, value: difference })) {
    // A is on the left, as it is among the controls.
    const towardsB = lowerIsBetter ? value : -value;
    track.style.setProperty(`--${name}`, `${50 + (50 * towardsB) / reach}%`);
  }
  const ends = ["← A better", "0", "B better →"].map((text) => element("span", {}, text));
  return element("div", { className: "gap", ariaHidden: "true" }, track, ...ends);
}
