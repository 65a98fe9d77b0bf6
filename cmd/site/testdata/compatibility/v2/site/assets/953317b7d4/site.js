// What every page adds when scripts run. It is a classic script, so that it also loads from disk; the rest loads on
// demand.
"use strict";

(() => {
  const fromDisk = location.protocol === "file:";

  const NEEDS_SERVER =
    "A browser will not read a site’s data from disk. " +
    "Serve this folder, for example with “site serve”, and open the page from there.";
  const TALLEST_PICTURE = 16000; // browsers limit a canvas's size

  /**
   * A classic script cannot import the one in dom.js.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // ---- Charts ----

  /**
   * Runs what a chart's button does, and says under it if that fails.
   * @param {HTMLElement} button
   * @param {(button: HTMLElement) => Promise<void>} tool
   */
  function useTool(button, tool) {
    clearProblem(button);
    tool(button).catch((error) => showProblem(button, `That did not work: ${error.message}`));
  }

  /** @param {HTMLElement} button */
  function clearProblem(button) {
    button.closest(".tools")?.querySelector(".problem")?.remove();
  }

  /** @type {(button: HTMLElement, message: string) => void} */
  function showProblem(button, message) {
    clearProblem(button);
    button.closest(".tools")?.append(element("p", { className: "problem", role: "alert", textContent: message }));
  }

  /** @param {HTMLElement} button */
  async function savePicture(button) {
    if (fromDisk) {
      showProblem(button, `Making a PNG needs a server; the SVG does not. ${NEEDS_SERVER}`);
      return;
    }
    const picture = element("img", { src: button.dataset.png });
    await picture.decode();

    const scale = Math.min(2, TALLEST_PICTURE / picture.height);
    const canvas = element("canvas", { width: scale * picture.width, height: scale * picture.height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));

    const href = URL.createObjectURL(blob);
    element("a", { href, download: button.dataset.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  // ---- Badges ----

  /**
   * Copies a line that shows a badge and links to its study. Where a browser refuses, the line is shown instead.
   * @param {HTMLElement} button
   */
  async function copyBadge(button) {
    const status = /** @type {HTMLElement} */ (button.nextElementSibling);
    const study = document.querySelector("link[rel=canonical]")?.getAttribute("href") ?? location.pathname;
    const page = new URL(study, location.href);
    const badge = new URL(button.dataset.badge ?? "", page);
    const inLink = (/** @type {URL} */ { href }) => href.replace(/[()]/g, "\\$&");
    const line = `[![${button.dataset.alt}](${inLink(badge)})](${inLink(page)})`;
    try {
      await navigator.clipboard.writeText(line);
      status.textContent = "Copied";
    } catch {
      status.replaceChildren(element("code", { textContent: line }));
    }
  }

  // ---- The recount ----

  const SECONDS_TO_LOAD = 20;
  let failedLoads = 0;

  /** @returns {Promise<typeof import("./recount-report.js")>} */
  function loadRecount() {
    // A browser remembers that a module failed, so each new try has an address of its own.
    const query = failedLoads > 0 ? `?try=${failedLoads}` : "";
    const givingUp = new Promise((_, reject) => setTimeout(reject, 1000 * SECONDS_TO_LOAD));
    return Promise.race([import(`./recount-report.js${query}`), givingUp]);
  }

  /** @param {HTMLElement} button */
  async function recount(button) {
    const status = /** @type {HTMLElement} */ (button.nextElementSibling);
    if (fromDisk) {
      status.textContent = `The recount needs a server. ${NEEDS_SERVER}`;
      return;
    }
    delete status.dataset.outcome;
    status.textContent = "Fetching the rows and recounting…";
    try {
      const { run } = await loadRecount();
      await run(button, status);
    } catch {
      failedLoads++;
      const textContent = "The recount could not run, since its script did not load. Nothing was checked.";
      const retry = element("button", { type: "button", className: "plain", textContent: "Try again" });
      retry.onclick = () => button.click();
      status.replaceChildren(element("p", { textContent }), retry);
      status.dataset.outcome = "could-not-run";
    }
  }

  // ---- Tables ----

  /**
   * What a row sorts by. The text is "" for an empty cell, and the number NaN for a cell that has none.
   * @typedef {{row: HTMLTableRowElement, number: number, text: string}} SortKey
   */

  /** @type {WeakMap<HTMLTableSectionElement, HTMLTableRowElement[]>} the order that a third click brings back */
  const published = new WeakMap();

  /** @param {Element} heading */
  function addSortButton(heading) {
    const button = element("button", { type: "button", title: "Sort by this column" });
    button.append(...heading.childNodes);
    heading.append(button);
  }

  /** @param {HTMLTableCellElement} heading */
  function sortBy(heading) {
    const table = /** @type {HTMLTableElement} */ (heading.closest("table"));
    const numeric = heading.matches(".num, .rank, .ci");
    const orders = numeric ? [null, "descending", "ascending"] : [null, "ascending", "descending"];
    const order = orders[(orders.indexOf(heading.ariaSort) + 1) % orders.length];
    for (const each of table.querySelectorAll("[aria-sort]")) each.ariaSort = null;
    heading.ariaSort = order;

    const body = table.tBodies[table.tBodies.length - 1];
    const rows = published.get(body) ?? [...body.rows];
    published.set(body, rows);

    const hasNumbers = numeric || rows.some((row) => row.cells[heading.cellIndex].dataset.sort !== undefined);
    const keys = rows.map((row) => {
      const { dataset, textContent } = row.cells[heading.cellIndex];
      const lacksNumber = hasNumbers && dataset.sort === undefined;
      return { row, number: Number(dataset.sort), text: lacksNumber ? "" : (textContent ?? "") };
    });
    if (order) keys.sort(comparer(order));
    for (const { row } of keys) body.append(row);
  }

  /**
   * Empty cells go last, whichever the direction.
   * @param {string} order
   * @returns {(a: SortKey, b: SortKey) => number}
   */
  function comparer(order) {
    const collator = new Intl.Collator(undefined, { numeric: true });
    const sign = order === "ascending" ? 1 : -1;
    return (a, b) => {
      if (a.text && !b.text) return -1;
      if (b.text && !a.text) return 1;
      if (a.number === b.number) return 0;
      const gap = a.number - b.number;
      return sign * (Number.isNaN(gap) ? collator.compare(a.text, b.text) : gap);
    };
  }

  // ---- Leaderboards ----

  /** @param {Element} controls */
  async function startBoard(controls) {
    const figure = /** @type {HTMLElement} */ (controls.closest("figure"));
    /** @type {(...content: (Node | string)[]) => void} */
    const withoutControls = (...content) => {
      const note = element("p", { className: "board-problem scripted" });
      note.append(...content);
      controls.replaceWith(note);
    };
    if (fromDisk) {
      withoutControls(`Searching, filtering and comparing need a server. ${NEEDS_SERVER}`);
      figure.querySelector("table")?.setAttribute("data-sortable", "");
      return;
    }

    const module = await import("./board.js").catch(() => undefined);
    if (module) {
      module.start(figure);
      return;
    }
    const retry = element("button", { type: "button", className: "plain", textContent: "Try again" });
    retry.onclick = () => location.reload(); // a browser remembers each module that failed
    withoutControls("The script for this table did not load, so it is shown as published. ", retry);
  }

  // ---- Lists ----

  /** @param {HTMLFormElement} form */
  function filterStudies(form) {
    const search = /** @type {HTMLInputElement} */ (form.elements.namedItem("q"));
    const tag = /** @type {HTMLSelectElement} */ (form.elements.namedItem("tag"));
    const count = /** @type {HTMLElement} */ (document.querySelector("[data-count]"));
    const all = count.textContent;
    const teasers = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".teaser"));
    const studies = Array.from(teasers, (teaser) => ({
      teaser,
      text: (teaser.textContent ?? "").toLowerCase(),
      tags: /** @type {string[]} */ (JSON.parse(teaser.dataset.tags ?? "[]")),
    }));

    const apply = () => {
      const words = search.value.toLowerCase().split(/\s+/);
      for (const { teaser, text, tags } of studies) {
        const hasWords = words.every((word) => text.includes(word));
        const hasTag = !tag.value || tags.includes(tag.value);
        teaser.hidden = !hasWords || !hasTag;
      }
      const shown = studies.filter(({ teaser }) => !teaser.hidden).length;
      count.textContent = shown === studies.length ? all : `${shown.toLocaleString("en")} of ${all}`;
    };

    const asked = new URLSearchParams(location.search);
    search.value = asked.get("q") ?? search.value;
    tag.value = asked.get("tag") ?? tag.value;
    if (tag.selectedIndex < 0) tag.selectedIndex = 0; // no study has the tag that was asked for
    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    apply();
  }

  /**
   * Marks the entry of the contents that the reader has reached.
   * @param {Element} contents
   */
  function followReader(contents) {
    const entries = Array.from(contents.querySelectorAll("a"), (link) => ({
      link,
      target: document.getElementById(decodeURIComponent(link.hash.slice(1))),
    }));
    const mark = () => {
      const reached = entries.findLast(({ target }) => target && target.getBoundingClientRect().top < innerHeight / 4);
      for (const entry of entries) entry.link.ariaCurrent = entry === reached ? "location" : null;
    };
    addEventListener("scroll", mark, { passive: true });
  }

  // ---- Start ----

  /** @param {HTMLButtonElement} button */
  function onButton(button) {
    if (button.matches("[data-png]")) useTool(button, savePicture);
    if (button.matches("[data-badge]")) copyBadge(button);
    if (button.matches("[data-recount]")) recount(button);
    if (button.matches("[data-sortable] th > button")) {
      sortBy(/** @type {HTMLTableCellElement} */ (button.parentElement));
    }
  }

  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button) onButton(button);
  });
  for (const controls of document.querySelectorAll(".board-controls")) startBoard(controls);
  const withSeveralRows = "[data-sortable]:has(tbody:not(.pinned) > tr + tr)";
  for (const heading of document.querySelectorAll(`${withSeveralRows} thead th:not(.bar)`)) addSortButton(heading);
  for (const form of document.querySelectorAll("form.filter")) filterStudies(/** @type {HTMLFormElement} */ (form));
  for (const contents of document.querySelectorAll(".contents")) followReader(contents);
})();
// The frame of the dialog that a number opens; account.js fills it. It is published as part of site.js, so that it can
// say that it is loading while other scripts are on their way. It has an entry in the history, so that Back closes it.
"use strict";

(() => {
  const SLOW = 200; // milliseconds, after which the dialog opens without its content
  const TITLE_ID = "account.name";
  const NUMBER_LINKS = ':is([data-study], .teaser) a[href*="figures/index.html#"], a[data-from]';

  /** @type {HTMLDialogElement | undefined} open, or about to be */
  let accountDialog;

  /** @type {Promise<unknown>} resolves once the last dialog's entry has left the history */
  let wentBack = Promise.resolve();

  /**
   * Shows a number's account in a dialog, or else follows its link.
   * @param {string} href
   */
  async function openAccount(href) {
    const { dialog, title, status } = newDialog();
    accountDialog = dialog;
    const show = () => {
      if (accountDialog !== dialog || dialog.open) return;
      if (history.state?.account !== href) history.pushState({ account: href }, "");
      document.body.append(dialog);
      dialog.showModal();
    };
    const slowTimer = setTimeout(show, SLOW);

    try {
      const { describe } = await import("./account.js");
      const account = await describe(href);
      title.textContent = account.title;
      status.replaceWith(...account.parts);
      show();
    } catch {
      if (accountDialog === dialog) leaveDialogFor(href);
    }
    clearTimeout(slowTimer);
  }

  /** @type {(parent: Element, tag: string, properties: object) => HTMLElement} */
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

  function newDialog() {
    const dialog = document.createElement("dialog");
    dialog.setAttribute("aria-labelledby", TITLE_ID);
    const content = add(dialog, "div", {});
    const top = add(content, "div", { className: "top" });
    // The title takes the focus, not Close, which an Enter key held a moment too long would press.
    const title = add(top, "h2", { id: TITLE_ID, tabIndex: -1, autofocus: true, textContent: "Behind this number" });
    const close = add(top, "button", { type: "button", className: "plain", textContent: "Close" });
    const status = add(content, "p", { className: "note", role: "status", textContent: "Loading…" });

    close.onclick = () => dialog.close();
    // Its content fills it, so only a press on the backdrop has the dialog itself as target.
    dialog.onpointerdown = (event) => {
      if (event.target === dialog) dialog.close();
    };
    dialog.onclose = () => {
      dialog.remove();
      const closedByReader = accountDialog === dialog;
      if (!closedByReader) return;
      wentBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
      history.back();
    };
    return { dialog, title, status };
  }

  /** Closes the dialog, and leaves the history as it is. */
  function dropDialog() {
    const dialog = accountDialog;
    accountDialog = undefined;
    dialog?.close();
  }

  /**
   * Goes to an address, which takes the place of the dialog's entry in the history.
   * @param {string} href
   */
  function leaveDialogFor(href) {
    dropDialog();
    if (!history.state?.account) {
      location.assign(href);
      return;
    }
    history.replaceState(null, "");
    location.replace(href);
  }

  /** Opens or closes the dialog, as the entry that the reader has come to says. */
  function followHistory() {
    dropDialog();
    if (history.state?.account) openAccount(history.state.account);
  }

  /**
   * @param {MouseEvent} event
   * @param {Element} link in HTML or in a chart's SVG
   */
  function onLink(event, link) {
    const keyHeld = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (location.protocol === "file:" || keyHeld) return;

    const address = new URL(link.getAttribute("href") ?? "", location.href);
    if (link.matches('dialog a[href^="#"]')) {
      event.preventDefault();
      leaveDialogFor(address.href);
    } else if (link.matches(NUMBER_LINKS) && address.origin === location.origin) {
      event.preventDefault();
      wentBack.then(() => openAccount(address.href));
    }
  }

  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link) onLink(event, link);
  });
  addEventListener("popstate", followHistory);
  followHistory();
})();
// Paper does not scroll. While a page prints, a table that is too wide is set smaller, or else gives way to several,
// each with the rows' names and some of the columns. Without this script, print.css folds such a table's rows.
"use strict";

(() => {
  // The event comes before the page is laid out for paper, so widths are reckoned from the text. print.css has the
  // same lengths, here in pixels.
  const PAGE_WIDTH = 680; // A4, which is narrower than Letter
  const USUAL_FONT = 10.5;
  const SMALL_FONT = 9;
  const CHART_ZOOM = 0.75;
  const HEAT_MAP_NAMES = 0.25 * PAGE_WIDTH;

  // These are in ems.
  const LETTER = 0.58;
  const PADDING = 0.8;
  const BAR = 9;
  const WIDEST_HEADING = 9;
  const WIDEST_TEXT = 12;

  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);

  /**
   * Characters of East Asian scripts are about twice as wide as others.
   * @param {string} text
   */
  const textWidth = (text) => LETTER * text.trim().replace(/[\u2e80-\uffef]/g, "mm").length;

  /**
   * The ems that a cell needs to be read with ease. A heading wraps at each word, and a number never.
   * @param {HTMLTableCellElement} cell
   */
  function cellWidth(cell) {
    const text = cell.textContent ?? "";
    if (cell.matches(".bar")) return BAR;
    if (cell.matches("thead *")) return Math.min(WIDEST_HEADING, Math.max(...text.split(/\s+/).map(textWidth)));
    if (cell.matches(".num, .ci, .rank")) return textWidth(text);
    return Math.min(WIDEST_TEXT, textWidth(text));
  }

  /**
   * The pixels that each column needs, in the small font.
   * @param {HTMLTableElement} table
   */
  function columnWidths(table) {
    const headings = [...table.rows[0].cells];
    const heatMapValue = table.querySelector(".rc-heatmap td > *");
    if (heatMapValue) {
      const width = CHART_ZOOM * (parseFloat(getComputedStyle(heatMapValue).minWidth) + 1);
      return headings.map((_, column) => (column === 0 ? HEAT_MAP_NAMES : width));
    }

    const ems = headings.map(() => 0);
    for (const row of table.rows) {
      for (const [column, cell] of [...row.cells].entries()) ems[column] = Math.max(ems[column], cellWidth(cell));
    }
    return ems.map((width) => SMALL_FONT * (width + PADDING));
  }

  /**
   * Deals out columns in order, and starts a new part where the next would not fit.
   * @type {(columns: number[], widths: number[], room: number) => number[][]}
   */
  function fillParts(columns, widths, room) {
    /** @type {number[][]} */
    const parts = [];
    let used = Infinity;
    for (const column of columns) {
      if (used + widths[column] > room) {
        parts.push([]);
        used = 0;
      }
      parts[parts.length - 1].push(column);
      used += widths[column];
    }
    return parts;
  }

  /**
   * As few parts as the room allows, and those as even as they can be.
   * @type {(columns: number[], widths: number[], room: number) => number[][]}
   */
  function evenParts(columns, widths, room) {
    let parts = fillParts(columns, widths, room);
    for (let less = room; less > 0; less -= SMALL_FONT) {
      const evener = fillParts(columns, widths, less);
      if (evener.length > parts.length) break;
      parts = evener;
    }
    return parts;
  }

  /** @type {(table: HTMLTableElement, columns: number[]) => HTMLTableElement} */
  function copyWith(table, columns) {
    const copy = /** @type {HTMLTableElement} */ (table.cloneNode());
    for (const section of /** @type {HTMLCollectionOf<HTMLTableSectionElement>} */ (table.children)) {
      const sectionCopy = copy.appendChild(section.cloneNode());
      for (const row of section.rows) {
        const rowCopy = sectionCopy.appendChild(row.cloneNode());
        for (const column of columns) rowCopy.appendChild(row.cells[column].cloneNode(true));
      }
    }
    return copy;
  }

  /** @param {HTMLTableElement} table */
  function fit(table) {
    const widths = columnWidths(table);
    const shown = [...widths.keys()].filter((column) => !table.rows[0].cells[column].hidden);
    const widthOf = (/** @type {number[]} */ columns) => sum(columns.map((column) => widths[column]));
    if (widthOf(shown) <= PAGE_WIDTH) {
      const fitsAsUsual = widthOf(shown) * (USUAL_FONT / SMALL_FONT) <= PAGE_WIDTH;
      table.dataset.printed = fitsAsUsual ? "usual" : "small";
      return;
    }

    const names = shown.slice(0, table.matches(".board") ? 2 : Number(table.dataset.names ?? 1));
    const parts = evenParts(shown.slice(names.length), widths, PAGE_WIDTH - widthOf(names));
    const title = table.closest("[aria-label]")?.ariaLabel;
    const copies = parts.map((columns, i) => {
      const copy = copyWith(table, [...names, ...columns]);
      copy.createCaption().textContent = `${title}, part ${i + 1} of ${parts.length}`;
      copy.dataset.printed = "small";
      copy.classList.add("some-columns");
      return copy;
    });
    table.dataset.printed = "in-parts";
    table.after(...copies);
  }

  function restore() {
    for (const copy of document.querySelectorAll(".some-columns")) copy.remove();
    for (const table of document.querySelectorAll("[data-printed]")) table.removeAttribute("data-printed");
  }

  addEventListener("beforeprint", () => {
    restore();
    const tables = document.querySelectorAll(":is(.scroller, .rc-heatmap) > table:not([hidden])");
    for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (tables)) fit(table);
  });
  addEventListener("afterprint", restore);
})();
// A chart's Explore button: it loads Explore's scripts, says how that is going, and opens and closes the view.
// It is published as part of site.js.
"use strict";

(() => {
  /**
   * @typedef {{dispose(): void}} Mounted
   * @typedef {object} Host what Explore's scripts add to the window
   * @property {object} [echarts]
   * @property {Record<string, object>} [recountCharts]
   * @property {{mount(into: HTMLElement, options: object): Mounted}} [recountExplore]
   *
   * @typedef {{url: URL, adds: keyof Host, failures: number, loading?: Promise<void>}} Script
   */
  const host = /** @type {Host} */ (/** @type {unknown} */ (window));
  const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  const SECONDS_TO_LOAD = 30;

  /** @type {Script[]} */
  const scripts = [
    { url: new URL("echarts.min.js", assets), adds: "echarts", failures: 0 },
    { url: new URL("explore.js", assets), adds: "recountExplore", failures: 0 },
    { url: new URL("explore.js", location.href), adds: "recountCharts", failures: 0 },
  ];

  /**
   * A script that was cut off loads like any other, so only what it adds shows that it ran. A heading with the same id
   * is on the window too, but not as its own.
   * @param {Script} script
   */
  const hasRun = (script) => Object.hasOwn(host, script.adds);

  /** @param {Script} script */
  async function fetchScript(script) {
    // A browser may have kept a bad answer, or still be waiting for one, so each new try has an address of its own.
    const src = script.url.href + (script.failures > 0 ? `?try=${script.failures}` : "");
    await new Promise((ended) => {
      setTimeout(ended, 1000 * SECONDS_TO_LOAD);
      document.head.append(Object.assign(document.createElement("script"), { src, onload: ended, onerror: ended }));
    });
    script.loading = undefined;
    if (!hasRun(script)) script.failures++;
  }

  /** Reports whether all the scripts have run. */
  async function loadScripts() {
    const absent = () => scripts.filter((script) => !hasRun(script));
    for (const script of absent()) script.loading ??= fetchScript(script);
    await Promise.all(absent().map((script) => script.loading));
    return absent().length === 0;
  }

  class ExploreButton {
    /** @type {Mounted | undefined} */
    mounted;
    status = Object.assign(document.createElement("p"), { className: "explore-status", role: "status" });

    /** @param {HTMLElement} button */
    constructor(button) {
      this.button = button;
      this.label = button.textContent;
      this.figure = /** @type {HTMLElement} */ (button.closest("figure"));
      this.drawing = /** @type {HTMLElement} */ (this.figure.querySelector(".drawing"));
      button.closest(".tools")?.append(this.status);
      button.addEventListener("click", () => this.toggle());
    }

    toggle() {
      if (this.mounted) this.close();
      else if (!this.button.ariaBusy) this.open();
    }

    async open() {
      this.showLoading(true);
      const loaded = await loadScripts();
      this.showLoading(false);
      if (!loaded) {
        this.showProblem("Explore did not load, so the chart is shown as published.", () => this.button.click());
        return;
      }
      if (!this.mount()) {
        // The site may have been published again since this page was loaded.
        this.showProblem("Explore could not draw this chart, so it is shown as published.", () => location.reload());
        return;
      }

      // The controls stand before the button, where the Tab key would not lead. A reader who has moved on stays there.
      const firstControl = this.drawing.querySelector(".rc-explore :is(input, select, [tabindex])");
      if (firstControl instanceof HTMLElement && this.hasFocus()) firstControl.focus();
    }

    /** Reports whether the chart was drawn. */
    mount() {
      try {
        const options = host.recountCharts?.[this.button.dataset.explore ?? ""];
        this.mounted = options && host.recountExplore?.mount(this.drawing, options);
      } catch (error) {
        console.error(error);
        this.drawing.querySelector(".rc-explore")?.remove();
      }
      this.showWhetherOpen();
      return Boolean(this.mounted);
    }

    close() {
      this.mounted?.dispose();
      this.mounted = undefined;
      this.showWhetherOpen();

      // The figure has changed its height. Where not all of it fits the window, the later parts come first.
      for (const part of [this.figure, this.drawing, this.button]) part.scrollIntoView({ block: "nearest" });
      this.button.focus({ preventScroll: true });
    }

    hasFocus() {
      return document.activeElement === this.button;
    }

    showWhetherOpen() {
      const isOpen = Boolean(this.mounted);
      this.drawing.classList.toggle("exploring", isOpen);
      this.button.ariaPressed = String(isOpen);
    }

    /** @param {boolean} loading */
    showLoading(loading) {
      // Safari gives a clicked button no focus, and "Try again" is about to go.
      if (loading) this.button.focus({ preventScroll: true });
      this.button.ariaBusy = loading ? "true" : null;
      this.button.textContent = loading ? "Loading…" : this.label;
      this.status.classList.remove("problem");
      this.status.textContent = loading ? "Loading Explore…" : "";
    }

    /**
     * @param {string} message
     * @param {() => void} onclick of "Try again"
     */
    showProblem(message, onclick) {
      const retry = document.createElement("button");
      Object.assign(retry, { type: "button", className: "plain", textContent: "Try again", onclick });
      this.status.classList.add("problem");
      this.status.replaceChildren(`${message} `, retry);
      if (this.hasFocus()) retry.focus();
    }
  }

  for (const button of document.querySelectorAll("button[data-explore]")) {
    new ExploreButton(/** @type {HTMLElement} */ (button));
  }
})();
