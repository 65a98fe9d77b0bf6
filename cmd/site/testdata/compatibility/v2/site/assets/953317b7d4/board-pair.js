// Shows two entrants against each other: the verdict, the difference and its interval, and who won which tasks.
import { taskLists } from "./board-tasks.js";
import { verdictOf } from "./board-verdict.js";
import { element } from "./dom.js";
/** @import { Comparison, Gap } from "./board-types.js" */

/** The drawing of a difference reaches this many times as far as its farther bound. */
const HEADROOM = 1.1;

/**
 * @param {Comparison} comparison
 * @param {string} scope the reader's selection in words, or "" for all the rows
 */
export function describePair(comparison, scope) {
  const { headline, reason } = verdictOf(comparison);
  const about = scope ? `on your selection of ${scope}` : "from the published rows";
  const { names, gap, lowerIsBetter } = comparison;
  const direction = lowerIsBetter ? " Lower scores are better." : "";
  const summary = element(
    "div",
    { className: "pair-summary" },
    element("p", { className: "headline" }, headline),
    element("p", { className: "reason" }, reason),
    element("p", { className: "note" }, `Worked out in your browser, ${about}.${direction}`),
  );
  if (!gap) return [summary];

  const numbers = element("div", { className: "pair-numbers" }, facts(comparison, gap));
  if (gap.ci) numbers.append(drawing(gap.difference, gap.ci, lowerIsBetter));
  return [summary, numbers, ...taskLists(comparison.tasks, names, comparison.layout)];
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
    track.style.setProperty(`--${name}`, `${50 + (50 * value) / reach}%`);
  }
  const [below, above] = lowerIsBetter ? "AB" : "BA";
  const ends = [`← ${below} better`, "0", `${above} better →`].map((text) => element("span", {}, text));
  return element("div", { className: "gap", ariaHidden: "true" }, track, ...ends);
}
