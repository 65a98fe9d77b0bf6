// Recounts a published study: its rows, evidence and pages go in, and every number that differs comes out.
//
// This is a second implementation, written from docs/statistics.md and docs/evidence.md. It shares no code with the
// program that built the site. It starts from the derived rows, so it checks arithmetic and says nothing of grading.
//
// It is one file so that a reader can save it, read it and run it:
//   as a module    import { recount } from "./recount.mjs"
//   as a worker    postMessage({ base, page, inSite }) is answered with the result
//   under Node     node recount.mjs SITE-OR-STUDY-FOLDER-OR-ADDRESS
import { runUnderNode } from "./command.js";
import { loadRows } from "./row-files.js";
import { selectRows } from "./rows.js";
import { recount } from "./study.js";
import { answerAsWorker } from "./worker.js";

export { recount, loadRows, selectRows };

if ("WorkerGlobalScope" in globalThis) addEventListener("message", answerAsWorker);
else if (globalThis.process?.versions?.node) await runUnderNode();
