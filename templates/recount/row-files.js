// A data set's published rows: JSON Lines to count from, and the same as CSV.
import { messageOf, plainText } from "./common.js";
import { LEADS_OUTSIDE, leadsOutside } from "./files.js";
import { Rows, valueOf } from "./rows.js";
import { asBytes, forEachLine, forEachRecord } from "./text.js";
/** @import { Recount } from "./run.js" */
/** @import { Bytes } from "./text.js" */
/** @import { DataSet, Load, Row, Value } from "./types.js" */

/**
 * @param {Bytes} bytes JSON Lines, gzipped or not
 * @param {string[]} columns which every row must have
 */
async function parseRows(bytes, columns) {
  /** @type {Row[]} */
  const rows = [];
  await forEachLine(bytes, (line) => {
    try {
      const row = JSON.parse(line);
      for (const column of columns) valueOf(row, column);
      rows.push(row);
    } catch (error) {
      throw new Error(`line ${rows.length + 1}: ${messageOf(error)}`, { cause: error });
    }
  });
  return rows;
}

/**
 * The published rows of one of evidence.json's `data`, each with `_file` and `_line`. Rejects if they are withheld.
 * @param {Load} load
 * @param {DataSet} dataSet
 */
export async function loadRows(load, dataSet) {
  if (!dataSet.rows) throw new Error(`the rows of ${dataSet.name} are withheld`);
  const { path } = dataSet.rows.jsonl;
  if (leadsOutside(path)) throw new Error(LEADS_OUTSIDE);
  const bytes = asBytes(await load(path));
  return parseRows(bytes, dataSet.columns);
}

/** @type {(cell: string | undefined, value: Value) => boolean} */
function cellHolds(cell, value) {
  if (typeof value === "number") return cell !== "" && Number(cell) === value;
  const text = String(value ?? "");
  if (cell === text || cell === `'${text}`) return true;
  const isBroken = text.includes("\ufffd"); // each format mends a broken character in its own way
  return isBroken && plainText(cell ?? "").endsWith(plainText(text));
}

/**
 * How the CSV first differs from the rows of the JSON Lines, or "".
 * @type {(bytes: Bytes, rows: Row[], columns: string[]) => Promise<string>}
 */
async function csvDifference(bytes, rows, columns) {
  const fields = ["_file", "_line", ...columns];
  const headings = Object.fromEntries(fields.map((field) => [field, field]));
  let records = 0;
  let first = "";
  await forEachRecord(bytes, (cells) => {
    const row = records === 0 ? headings : rows[records - 1];
    records++;
    if (first || !row) return;

    const at = fields.findIndex((field, i) => !cellHolds(cells[i], row[field]));
    if (at >= 0) first = `Line ${records} has "${cells[at] ?? ""}" for ${fields[at]}, and not "${row[fields[at]]}".`;
    else if (cells.length > fields.length) first = `Line ${records} has too many cells.`;
  });
  if (first || records - 1 === rows.length) return first;
  return `It has ${records - 1} rows, and not ${rows.length}.`;
}

/**
 * Rows whose hash is wrong are still counted, to name the figures that they move.
 * @type {(run: Recount, set: DataSet) => Promise<void>}
 */
export async function readDataSet(run, set) {
  if (!set.rows) return;
  const { files } = run;
  const { jsonl, csv } = set.rows;

  const rows = await files.openHashed(jsonl, (bytes) => parseRows(bytes, set.columns), { essential: true });
  if (!rows) return;
  run.sets.set(set.name, new Rows(rows));
  if (rows.length !== set.count) {
    files.differs(jsonl.path, `It has ${rows.length} rows, and evidence.json counts ${set.count}.`);
  }

  const found = csv && (await files.openHashed(csv, (bytes) => csvDifference(bytes, rows, set.columns)));
  if (found) files.differs(csv.path, `It is not the same as ${jsonl.path}. ${found}`);
}
