// Fetching the files that fill a number's dialog. It does without recount.js, which is many times their size.

/** @type {Map<string, unknown[]>} by address */
const loaded = new Map();

/** @type {(path: string, studyFolder: URL) => string} */
const addressOf = (path, studyFolder) => new URL(path.split("/").map(encodeURIComponent).join("/"), studyFolder).href;

/** @type {(path: string, studyFolder: URL) => boolean} */
export const isLoaded = (path, studyFolder) => loaded.has(addressOf(path, studyFolder));

/**
 * The values of a file of JSON Lines, which is fetched only once.
 * @template Line
 * @param {string} path in the study's folder
 * @param {URL} studyFolder
 */
export async function loadLines(path, studyFolder) {
  const address = addressOf(path, studyFolder);
  if (!loaded.has(address)) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${path} gave HTTP ${response.status}`);
    loaded.set(address, await parseLines(new Uint8Array(await response.arrayBuffer())));
  }
  return /** @type {Line[]} */ (loaded.get(address));
}

/** @param {Uint8Array<ArrayBuffer>} bytes gzipped or not, whatever the file is called: some hosts unzip it */
async function parseLines(bytes) {
  const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const served = new Blob([bytes]).stream();
  const plain = isGzipped ? served.pipeThrough(new DecompressionStream("gzip")) : served;
  const reader = plain.pipeThrough(new TextDecoderStream()).getReader();

  const values = [];
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) values.push(JSON.parse(line));
  }
  if (unfinished) values.push(JSON.parse(unfinished));
  return values;
}
