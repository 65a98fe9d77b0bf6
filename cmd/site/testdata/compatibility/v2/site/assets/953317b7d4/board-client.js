// Puts questions to the worker that holds a study's rows. The boards of a page share it.
/** @import { Board, Question } from "./board-types.js" */
/** @import { Jobs } from "./board-worker.js" */

/** How long the worker's scripts may take to arrive. Once they run, they watch their own downloads. */
const SECONDS_TO_START = 20;

/** @type {Promise<Worker> | undefined} */
let started;

/** @returns {Promise<Worker>} */
function start() {
  const worker = new Worker(new URL("board-worker.js", import.meta.url), { type: "module" });
  const ready = new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = reject;
    setTimeout(reject, 1000 * SECONDS_TO_START);
  });
  return ready.catch(() => {
    worker.terminate();
    started = undefined;
    throw new Error("a script did not load");
  });
}

/**
 * @template {keyof Jobs} Name
 * @param {Name} job
 * @param {Board} board
 * @param {Question} [question]
 * @returns {Promise<ReturnType<Jobs[Name]>>}
 */
export async function ask(job, board, question) {
  started ??= start();
  const worker = await started;
  const { port1: reply, port2: replyTo } = new MessageChannel();
  worker.postMessage({ job, folder: new URL(".", location.href).href, board, question }, [replyTo]);

  const { data } = await new Promise((resolve) => (reply.onmessage = resolve));
  reply.close();
  if (data.problem) throw new Error(data.problem);
  return data.answer;
}
