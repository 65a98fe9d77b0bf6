// What every page adds when scripts run. It is a classic script, so that it also loads from disk; the rest loads on demand.
"use strict";

(() => {
  /** @typedef {{dispose(): void}} Mounted */
  const host = /** @type {{recountCharts: Record<string, object>, recountExplore: {mount(into: HTMLElement, options: object): Mounted}}} */ (
    /** @type {unknown} */ (window)
  );
  const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const fromDisk = location.protocol === "file:";
  const NEEDS_SERVER = "A browser will not read a site’s data from disk. Serve this folder, for example with “site serve”, and open the page from there.";

  /**
   * @param {HTMLElement} button
   * @param {string} message "" to clear the last one
   */
  function complain(button, message) {
    const tools = button.closest(".tools");
    tools?.querySelector(".problem")?.remove();
    if (message) tools?.append(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: message }));
  }

  /** @type {Map<string, Promise<unknown>>} */
  const scripts = new Map();

  /** @param {URL} url */
  function loadScript({ href }) {
    const loading =
      scripts.get(href) ??
      new Promise((onload, reject) => {
        const onerror = () => {
          scripts.delete(href);
          reject(new Error(`${href} did not load`));
        };
        document.head.append(Object.assign(document.createElement("script"), { src: href, onload, onerror }));
      });
    scripts.set(href, loading);
    return loading;
  }

  /** @type {WeakMap<HTMLElement, Mounted>} */
  const explored = new WeakMap();

  /** @param {HTMLElement} button */
  async function explore(button) {
    const needed = [new URL("echarts.min.js", assets), new URL("explore.js", assets), new URL("explore.js", location.href)];
    await Promise.all(needed.map(loadScript));
    const drawing = /** @type {HTMLElement} */ (button.closest("figure")?.querySelector(".drawing"));
    const mounted = explored.get(button);
    if (mounted) {
      mounted.dispose();
      explored.delete(button);
    } else {
      explored.set(button, host.recountExplore.mount(drawing, host.recountCharts[button.dataset.explore ?? ""]));
    }
    drawing.classList.toggle("exploring", !mounted);
    button.ariaPressed = String(!mounted);
    // The controls stand before the button, where the Tab key would not lead.
    if (!mounted) /** @type {HTMLElement | null} */ (drawing.querySelector(".rc-explore :is(input, select, [tabindex])"))?.focus();
  }

  /** @param {HTMLElement} button */
  async function savePicture(button) {
    if (fromDisk) return complain(button, `Making a PNG needs a server; the SVG does not. ${NEEDS_SERVER}`);
    const picture = Object.assign(new Image(), { src: button.dataset.png });
    await picture.decode();
    const scale = Math.min(2, 16000 / picture.height); // browsers limit a canvas's size
    const canvas = Object.assign(document.createElement("canvas"), { width: scale * picture.width, height: scale * picture.height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {HTMLElement} button */
  async function recount(button) {
    const status = /** @type {HTMLElement} */ (button.nextElementSibling);
    if (fromDisk) {
      status.textContent = `The recount needs a server. ${NEEDS_SERVER}`;
      return;
    }
    try {
      await (await import("./recount-report.js")).run(button, status);
    } catch (error) {
      status.textContent = `The recount could not run, so nothing was checked: ${/** @type {Error} */ (error).message}`;
    }
  }

  /** Empty cells go last, whichever the direction. @param {HTMLTableCellElement} heading */
  function sortBy(heading) {
    const table = /** @type {HTMLTableElement} */ (heading.closest("table"));
    const body = table.tBodies[table.tBodies.length - 1];
    const first = heading.classList.contains("num") ? "descending" : "ascending";
    const order = heading.ariaSort === null ? first : heading.ariaSort === first ? (first === "ascending" ? "descending" : "ascending") : null;
    for (const each of table.querySelectorAll("[aria-sort]")) each.ariaSort = null;
    heading.ariaSort = order;

    const rows = published.get(body) ?? [...body.rows];
    published.set(body, rows);
    const collator = new Intl.Collator(undefined, { numeric: true });
    const keyed = rows.map((row) => {
      const { dataset, textContent } = row.cells[heading.cellIndex];
      return { row, number: Number(dataset.sort), text: dataset.sort === undefined && first === "descending" ? "" : (textContent ?? "") };
    });
    const sign = order === "ascending" ? 1 : -1;
    if (order) keyed.sort((a, b) => Number(!a.text) - Number(!b.text) || sign * (a.number === b.number ? 0 : a.number - b.number || collator.compare(a.text, b.text)));
    for (const { row } of keyed) body.append(row);
  }

  /** @type {WeakMap<HTMLTableSectionElement, HTMLTableRowElement[]>} the order that a third click brings back */
  const published = new WeakMap();

  /** @param {HTMLFormElement} form */
  function filterStudies(form) {
    const text = /** @type {HTMLInputElement} */ (form.elements.namedItem("q"));
    const tag = /** @type {HTMLSelectElement} */ (form.elements.namedItem("tag"));
    const count = /** @type {HTMLElement} */ (document.querySelector("[data-count]"));
    const all = count.textContent;
    const studies = Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".teaser")), (element) => ({
      element,
      text: (element.textContent ?? "").toLowerCase(),
      tags: /** @type {string[]} */ (JSON.parse(element.dataset.tags ?? "[]")),
    }));
    const apply = () => {
      const words = text.value.toLowerCase().split(/\s+/);
      let shown = 0;
      for (const study of studies) {
        const matches = words.every((word) => study.text.includes(word)) && (!tag.value || study.tags.includes(tag.value));
        study.element.hidden = !matches;
        shown += Number(matches);
      }
      count.textContent = shown === studies.length ? all : `${shown.toLocaleString("en")} of ${all}`;
    };
    const asked = new URLSearchParams(location.search);
    text.value = asked.get("q") ?? text.value;
    tag.value = asked.get("tag") ?? tag.value;
    tag.selectedIndex = Math.max(0, tag.selectedIndex);
    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    apply();
  }

  /** Marks the entry of the contents that the reader has reached. @param {Element} contents */
  function followReader(contents) {
    const entries = Array.from(contents.querySelectorAll("a"), (link) => ({ link, target: document.getElementById(decodeURIComponent(link.hash.slice(1))) }));
    const mark = () => {
      const reached = entries.findLast(({ target }) => target && target.getBoundingClientRect().top < innerHeight / 4);
      for (const entry of entries) entry.link.ariaCurrent = entry === reached ? "location" : null;
    };
    addEventListener("scroll", mark, { passive: true });
  }

  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("button");
    if (button?.matches("[data-explore], [data-png]")) {
      complain(button, "");
      (button.dataset.png ? savePicture : explore)(button).catch((error) => complain(button, `That did not work: ${error.message}`));
    }
    if (button?.matches("[data-recount]")) recount(button);
    if (button?.matches("[data-sortable] th > button")) sortBy(/** @type {HTMLTableCellElement} */ (button.parentElement));

    const href = target.closest('[data-study] a[href^="figures/index.html#"]')?.getAttribute("href");
    if (href && !fromDisk && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
      event.preventDefault();
      import("./account.js").then((account) => account.open(href)).catch(() => location.assign(href));
    }
  });

  for (const heading of document.querySelectorAll("[data-sortable]:has(tbody:not(.pinned) > tr + tr) thead th")) {
    const button = Object.assign(document.createElement("button"), { type: "button", title: "Sort by this column" });
    button.append(...heading.childNodes);
    heading.append(button);
  }
  document.querySelectorAll("form.filter").forEach((form) => filterStudies(/** @type {HTMLFormElement} */ (form)));
  document.querySelectorAll(".contents").forEach(followReader);
})();
