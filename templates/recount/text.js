// Bytes into text, lines and CSV records.
import { onceEach } from "./common.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {Uint8Array | ArrayBuffer} loaded */
export function asBytes(loaded) {
  return /** @type {Bytes} */ (loaded instanceof Uint8Array ? loaded : new Uint8Array(loaded));
}

export const asText = (/** @type {Bytes} */ bytes) => new TextDecoder().decode(bytes);

export const asJSON = onceEach((/** @type {Bytes} */ bytes) => JSON.parse(asText(bytes)));

export const isGzipped = (/** @type {Bytes} */ bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** A string has a limit to its length, so text beyond this many bytes is decoded in pieces. */
const LARGEST_PIECE = 1 << 24;

/** @param {Bytes} bytes text, gzipped or not */
async function* piecesOf(bytes) {
  if (!isGzipped(bytes) && bytes.length <= LARGEST_PIECE) {
    yield asText(bytes);
    return;
  }
  const served = new Blob([bytes]).stream();
  const plain = isGzipped(bytes) ? served.pipeThrough(new DecompressionStream("gzip")) : served;
  const reader = plain.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value;
}

/** @type {(bytes: Bytes, visit: (line: string) => void) => Promise<void>} */
export async function forEachLine(bytes, visit) {
  let unfinished = "";
  for await (const piece of piecesOf(bytes)) {
    const lines = (unfinished + piece).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) visit(line);
  }
  if (unfinished) visit(unfinished);
}

const CSV_CELL = /,(?:"([^"]*(?:""[^"]*)*)"(?=,|$)|([^,]*))/g;

/** @param {string} record */
function cellsOf(record) {
  if (!record.includes('"')) return record.split(",");
  return Array.from(`,${record}`.matchAll(CSV_CELL), ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'));
}

/** @type {(bytes: Bytes, visit: (cells: string[]) => void) => Promise<void>} */
export async function forEachRecord(bytes, visit) {
  let record = "";
  let inQuotes = false;
  await forEachLine(bytes, (line) => {
    record = inQuotes ? `${record}\n${line}` : line;
    const hasOddQuotes = line.includes('"') && line.split('"').length % 2 === 0;
    if (hasOddQuotes) inQuotes = !inQuotes;
    if (!inQuotes) visit(cellsOf(record));
  });
  if (inQuotes) visit(cellsOf(record));
}
