// Run in the page of a leaderboard: loads the rows, and ticks all but one of the kinds of task, one after another.
// Gives the longest wait for a new ranking and the longest stall of the page, in milliseconds.
(async () => {
  const TICK = 4;
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  let longestStall = 0;
  /** @param {() => unknown} holds */
  async function until(holds) {
    do {
      const before = performance.now();
      await new Promise((resolve) => setTimeout(resolve, TICK));
      longestStall = Math.max(longestStall, performance.now() - before - TICK);
    } while (!holds());
  }

  await until(() => !find(".board-controls[inert]"));
  find("[data-menu=breakdown] summary").click();
  await until(() => find("[data-menu=breakdown] input"));
  longestStall = 0;

  // The published table stays on the page, hidden.
  const shownRanks = () => find(".is-board table:not([hidden]) tbody").textContent;
  let longestWait = 0;
  const boxes = [...document.querySelectorAll("[data-menu=breakdown] input")];
  if (boxes.length < 2) throw new Error("the board has no kinds of task to choose from");
  for (const box of boxes.slice(0, -1)) {
    const shownBefore = shownRanks();
    const start = performance.now();
    /** @type {HTMLElement} */ (box).click();
    longestStall = Math.max(longestStall, performance.now() - start);
    await until(() => !find(".is-board.working"));
    if (shownRanks() === shownBefore) throw new Error("the board was not ranked again");

    let isDrawn = false;
    requestAnimationFrame(() => (isDrawn = true));
    await until(() => isDrawn);
    longestWait = Math.max(longestWait, performance.now() - start);
  }
  return { wait: longestWait, stall: longestStall };
})();
