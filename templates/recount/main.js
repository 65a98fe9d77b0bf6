// Recounts a published study: its rows, evidence and pages go in, and every number that differs comes out.
//
// This is a second implementation, written from the manual's reference pages. It shares no code with the program that
// built the site. It starts from the derived rows, so it checks arithmetic and says nothing of grading.
//
// It is one file so that a reader can save it, read it and run it:
//   as a module    import { recount } from "./recount.mjs"
//   as a worker    postMessage({ base, page, inSite }) is answered with the result
//   under Node     node recount.mjs SITE-OR-STUDY-FOLDER-OR-ADDRESS
import { runUnderNode } from "./command.js";
import { downloadFrom } from "./download.js";
import { nameOf } from "./labels.js";
import { placesOfColumn, printCount, printInterval, printNumber, printP } from "./printing.js";
import { comparePair, rankEntrants } from "./ranks.js";
import { evaluate, measureRows } from "./recipes.js";
import { loadRows } from "./row-files.js";
import { Rows, selectRows } from "./rows.js";
import { frontierOf } from "./scatters.js";
import { recount } from "./study.js";
import { answerAsWorker } from "./worker.js";

export { recount, downloadFrom, loadRows, selectRows };
export { Rows, evaluate, measureRows, rankEntrants, comparePair, frontierOf };
export { nameOf, printNumber, printInterval, printCount, printP, placesOfColumn };

// Another worker may import this file, and its messages are its own.
const isWorker = "WorkerGlobalScope" in globalThis && location.href === import.meta.url;
if (isWorker) addEventListener("message", answerAsWorker);
else if (globalThis.process?.versions?.node) await runUnderNode();
