// The recount as a browser's worker.
import { downloadFrom } from "./download.js";
import { recount } from "./study.js";
/** @import { PageNumber } from "./types.js" */

/** @param {MessageEvent<{base: string, page?: PageNumber[], inSite?: boolean, progress?: MessagePort}>} event */
export async function answerAsWorker({ data: { base, page, inSite, progress } }) {
  progress?.postMessage("started");
  postMessage(await recount({ load: downloadFrom(base), page, inSite }));
}
