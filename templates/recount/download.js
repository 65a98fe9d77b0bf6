// Fetching a study's files from a server, without waiting for ever on one that has stopped answering.
/** @import { Load } from "./types.js" */

/** A download may take any time, but is given up when nothing has come for this long. */
const PATIENCE_SECONDS = 15;

/** @type {(url: URL, signal: AbortSignal, onProgress: () => void) => Promise<ArrayBuffer>} */
async function fetchBytes(url, signal, onProgress) {
  const response = await fetch(url, { cache: "no-cache", signal });
  if (!response.ok || !response.body) {
    const { status } = response;
    throw Object.assign(new Error(`the server answered ${status}`), { status });
  }

  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    onProgress();
  }
  return new Blob(chunks).arrayBuffer();
}

/**
 * Once one download has hung the rest are given up too, so that a reader waits only once.
 * @param {string | URL} base the address of the study's folder
 * @param {number} [seconds] of silence to bear
 * @returns {Load}
 */
export function downloadFrom(base, seconds = PATIENCE_SECONDS) {
  const hung = new AbortController();
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  let running = 0;
  const waitAgain = () => {
    clearTimeout(timer);
    if (running > 0) timer = setTimeout(() => hung.abort(), 1000 * seconds);
  };

  return async (path) => {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), base);
    running++;
    waitAgain();
    try {
      return await fetchBytes(url, hung.signal, waitAgain);
    } catch (error) {
      if (hung.signal.aborted) throw new Error(`the server sent nothing for ${seconds} s`, { cause: error });
      throw error instanceof TypeError ? new Error("the connection failed", { cause: error }) : error;
    } finally {
      running--;
      waitAgain();
    }
  };
}
