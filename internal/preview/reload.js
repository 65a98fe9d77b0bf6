// Reloads the page when the site is rebuilt, and shows the build's diagnostics over it.
// Only `site serve` adds this script.

/** @typedef {{file: string, line: number, column?: number, message: string}} Remark */
/** @typedef {Remark & {severity: string, code: string, hint?: string, related?: Remark[]}} Diagnostic */
/** @typedef {{version: string, errors: number, warnings: number, diagnostics: Diagnostic[]}} News */

const version = new URL(import.meta.url).search.slice(1);
const panel = element("details", "recount-preview");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {Remark} remark */
function place(remark) {
  return element("code", "", [remark.file, remark.line, remark.column].filter(Boolean).join(":"));
}

/** @param {Diagnostic} diagnostic */
function item(diagnostic) {
  const severity = element("b", `recount-${diagnostic.severity}`, `${diagnostic.severity}: `);
  return element(
    "li",
    "",
    place(diagnostic),
    element("p", "", severity, `${diagnostic.message} [${diagnostic.code}]`),
    ...(diagnostic.related ?? []).map((remark) => element("p", "recount-aside", place(remark), ` ${remark.message}`)),
    diagnostic.hint ? element("p", "recount-aside", `hint: ${diagnostic.hint}`) : "",
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {News} news */
function summarise(news) {
  if (news.errors === 0) return plural(news.warnings, "warning");
  const stale = news.version ? " This page is from the last good build." : "";
  return `The build failed with ${plural(news.errors, "error")}.${stale}`;
}

/** @param {News} news */
function show(news) {
  if (news.diagnostics.length === 0) {
    panel.remove();
    return;
  }
  const list = element("ol", "", ...news.diagnostics.map(item));
  const unlisted = news.errors + news.warnings - news.diagnostics.length;
  if (unlisted > 0) list.append(element("li", "", `and ${unlisted} more in the terminal`));
  list.tabIndex = 0; // it scrolls
  panel.replaceChildren(element("summary", news.errors ? "recount-error" : "recount-warning", summarise(news)), list);
  panel.open = news.errors > 0;
  document.body.append(panel);
}

/** @type {EventSource | undefined} */
let events;

// A browser keeps only six connections to a host, so hidden tabs give theirs up.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", import.meta.url));
  events.addEventListener("message", (event) => {
    /** @type {News} */
    const news = JSON.parse(event.data);
    if (news.version && news.version !== version) location.reload();
    else show(news);
  });
}

document.addEventListener("visibilitychange", listen);
listen();
