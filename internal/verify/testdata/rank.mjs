// Has recount.js take measures, rank entrants and find a frontier on some rows, and prints its answers.
//
//   node rank.mjs RECOUNT.MJS QUESTIONS.JSON
import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [script, questionsFile] = process.argv.slice(2);
const { comparePair, frontierOf, measureRows, rankEntrants, selectRows } = await import(pathToFileURL(script).href);
const { rows, figures, boards, axes } = JSON.parse(fs.readFileSync(questionsFile));

function rank(recipe) {
  const ranked = rankEntrants(recipe, rows);
  const entrants = {};
  const pairs = [];
  for (const { value: a, score, rank, rankBest, rankWorst } of ranked.standings) {
    entrants[a] = { score: score.value, rank, "rank-best": rankBest, "rank-worst": rankWorst };
    for (const { value: b } of ranked.standings) {
      const { difference, se, p } = comparePair(ranked, a, b);
      pairs.push({ a, b, difference, se, p });
    }
  }
  return { entrants, pairs };
}

const exactOn = (axis, model) => ({ exact: measureRows(axis.measure, selectRows(rows, { model: [model] })).value });
const models = [...new Set(rows.map(({ model }) => model))];
const points = models.map((model) => ({ model, x: exactOn(axes.x, model), y: exactOn(axes.y, model) }));

const answers = {
  figures: figures.map(({ measure, where }) => measureRows(measure, selectRows(rows, where))),
  leaderboards: boards.map(rank),
  frontier: frontierOf(points, axes).sort((a, b) => a.x.exact - b.x.exact).map(({ model }) => model),
};
console.log(JSON.stringify(answers));
