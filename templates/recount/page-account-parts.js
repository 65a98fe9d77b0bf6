// What the dialog of each number shows, which must be its account on figures/index.html, and the rows of its recipe.
import { about, groupBy, isSameJSON } from "./common.js";
import { find, parseMarkup, textOf } from "./markup.js";
import { Page } from "./page.js";
import { asJSON, forEachLine } from "./text.js";
/** @import { Bytes } from "./text.js" */
/** @import { Figure, PartLine, PartsIndex } from "./types.js" */

const PARTS_INDEX = "figures/parts.json";

/**
 * The path of the part in which a dialog looks for a figure.
 * @type {(index: PartsIndex, id: string) => string}
 */
const partWith = ({ firsts }, id) => `figures/part-${1 + firsts.findLastIndex((first) => first <= id)}.jsonl.gz`;

/** @param {Bytes} bytes */
async function parsePart(bytes) {
  /** @type {PartLine[]} */
  const lines = [];
  await forEachLine(bytes, (line) => lines.push(JSON.parse(line)));
  return groupBy(lines, ({ id }) => id);
}

/** @type {(file: Page, index: PartsIndex) => void} */
function checkPartsIndex(file, index) {
  const { evidence, figures } = file.run;
  /** @type {(name: string, isSame: boolean) => void} */
  const wantSame = (name, isSame) => {
    if (!isSame) file.differs(about(name), "what evidence.json has", "something else");
  };
  /** @type {(sets: PartsIndex["data"]) => unknown} */
  const filesOf = (sets) => sets.map(({ name, columns, rows }) => [name, columns, rows]);

  wantSame("The data sets", isSameJSON(filesOf(index.data), filesOf(evidence.data)));
  wantSame("The labels", isSameJSON(index.labels, evidence.labels));
  wantSame("The notice", index.notice === evidence.notice);
  wantSame("The ids", index.firsts.every((id) => figures.has(id)));
}

/** @type {(file: Page, figure: Figure, line: PartLine, accounts: Page) => void} */
function checkPartLine(file, figure, line, accounts) {
  accounts.copyAt(file.where).wantText(figure, parseMarkup(line.html), textOf(accounts.byId.get(figure.id)));
  if (!isSameJSON(line.recipe, figure.recipe)) file.differs(figure, "its recipe", "another");
}

/**
 * Reads whatever parts there are, as a dialog does. They may be absent only where the page of accounts claims none, as
 * on an older site.
 * @param {Page} accounts
 */
export async function checkAccountParts(accounts) {
  const { run } = accounts;
  const optional = !find(accounts.root, "[data-parts]");
  const readIndex = (/** @type {Bytes} */ bytes) => {
    const parsed = asJSON(bytes);
    checkPartsIndex(new Page(run, PARTS_INDEX), parsed);
    return parsed;
  };
  const index = await run.files.open(PARTS_INDEX, readIndex, { optional });
  if (!index) return;

  for (const [path, figures] of groupBy(run.figures.values(), ({ id }) => partWith(index, id))) {
    await run.files.open(path, async (bytes) => {
      const lines = await parsePart(bytes);
      const file = new Page(run, path);
      for (const figure of figures) {
        const check = (/** @type {PartLine} */ line) => checkPartLine(file, figure, line, accounts);
        file.wantEach(figure, lines.get(figure.id) ?? [], [figure], check);
      }
    });
  }
}
