// The recount as a browser's worker.
import { recount } from "./study.js";
/** @import { Load, PageNumber } from "./types.js" */

/** @param {MessageEvent<{base: string, page?: PageNumber[]}>} event */
export async function answerAsWorker({ data }) {
  /** @type {Load} */
  const load = async (path) => {
    const escaped = path.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(new URL(escaped, data.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
  };
  postMessage(await recount({ load, page: data.page }));
}
