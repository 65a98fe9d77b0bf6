// figures/index.html, which has the account of each figure.
import { about, groupBy } from "./common.js";
import { attributeOf, find, findAll, textOf } from "./markup.js";
import { checkAccountParts } from "./page-account-parts.js";
import { checkCautions } from "./page-checks.js";
import { checkDataSections } from "./page-data.js";
import { checkHead } from "./page-study.js";
import { describePart, printsDisplay } from "./parts.js";
import { boundsOf, countIfAny, levelOf, perhaps, pValue, quantity } from "./wording.js";
/** @import { Tag } from "./markup.js" */
/** @import { Page } from "./page.js" */
/** @import { Recount } from "./run.js" */
/** @import { DataSet, Figure } from "./types.js" */
/** @import { Expected } from "./wording.js" */

/**
 * "50 rows read, 2 left out (The attempt ended in an error), 48 counted."
 * @type {(set: DataSet) => Expected[]}
 */
function stepsInWords({ steps, count }) {
  /** @type {Expected[][]} */
  const clauses = steps.map(({ kind, rows, removed, reason }, i) => {
    if (kind === "fill") return rows > steps[i - 1].rows ? [reason] : [];
    if (kind === "read" || kind === "stack" || kind === "group") return [quantity(rows)];
    return removed > 0 ? [quantity(removed), reason] : [];
  });
  const said = clauses.filter((clause) => clause.length > 0);
  return said.length > 1 ? [...said.flat(), quantity(count)] : [quantity(count)];
}

/** @type {(run: Recount, figure: Figure) => Expected[]} */
function factsOf(run, figure) {
  const { k, n, ci, p, rows = 0, missing, recipe } = figure;
  const counts = n === undefined ? [] : [quantity(k), quantity(n)];
  const estimate = [...counts, ci && levelOf(figure), boundsOf(figure), pValue(p)];
  if (!recipe) return [...estimate, perhaps(...run.sources.map(({ title }) => title))];

  const set = run.evidence.data.find(({ name }) => name === recipe.data);
  return [...estimate, quantity(rows), countIfAny(missing), set?.name, ...(set ? stepsInWords(set) : [])];
}

/** @type {(page: Page, account: Tag, figure: Figure) => void} */
function checkAccount(page, account, figure) {
  page.wantText(figure, find(account, "h3"), figure.name);
  const display = textOf(find(account, ".value b"));
  if (!printsDisplay(display, figure)) page.differs(figure, describePart("display", figure), display);

  const recipe = findAll(account, "p").find(({ classes }) => classes.length === 0);
  page.wantText(figure, recipe, figure.account);
  page.wantSaid(figure, find(account, "dl"), ...factsOf(page.run, figure));

  const notes = findAll(account, ".note").map((note) => textOf(note));
  page.wantSaid(figure, notes.join(" "), ...(figure.notes ?? []));
}

/** @param {Page} page */
export async function checkAccountsPage(page) {
  const { figures, study } = page.run;
  const accounts = groupBy(findAll(page.root, ".account"), (account) => attributeOf(account, "id"));
  for (const figure of figures.values()) {
    page.wantEach(figure, accounts.get(figure.id) ?? [], [figure], (account) => checkAccount(page, account, figure));
  }
  for (const id of accounts.keys()) {
    if (!figures.has(id)) page.differs({ id, name: id }, "a figure in evidence.json", "an account");
  }

  const titles = [study, ...study.charts, ...study.tables].map(({ title }) => title);
  for (const heading of findAll(page.root, "h2,.lead")) page.wantKnown(about("Titles"), heading, titles);
  page.checkMarks(page.root);
  checkHead(page);
  checkCautions(page);
  checkDataSections(page);
  await checkAccountParts(page);
}
