// What a number's dialog shows: its account, taken from the part of its study's accounts that has it, and its rows.
import { element } from "./dom.js";
import { rowsBehind } from "./rows.js";
import { loadLines } from "./study-files.js";
/** @import { PartLine, PartsIndex } from "./recount.js" */

/**
 * Rejects where the account cannot be had, so that the caller can follow the link instead.
 * @param {string} href of a number, on any page of the site
 * @returns {Promise<{title: string, parts: Element[]}>}
 */
export async function describe(href) {
  const address = new URL(href, location.href);
  const id = decodeURIComponent(address.hash.slice(1));
  const studyFolder = new URL("..", address);
  /** @type {PartsIndex[]} */
  const [index] = await loadLines("figures/parts.json", studyFolder);
  const part = 1 + index.firsts.findLastIndex((first) => first <= id);
  /** @type {PartLine[]} */
  const lines = await loadLines(`figures/part-${part}.jsonl.gz`, studyFolder);
  const found = lines.find((line) => line.id === id);
  if (!found) throw new Error(`no account of ${id}`);

  const parsed = new DOMParser().parseFromString(found.html, "text/html").body.children[0];
  const account = document.importNode(parsed, true);
  account.removeAttribute("id");
  redirectLinks(account, address, studyFolder);
  const heading = /** @type {HTMLElement} */ (account.querySelector("h3"));
  heading.remove();

  const parts = [account];
  const isMadeUp = account.querySelector('[data-provenance="reconstruction"]') !== null;
  if (isMadeUp && index.notice) parts.push(element("p", { className: "notice", role: "note" }, index.notice));
  if (found.recipe && account.querySelector("[data-set]")) parts.push(rowsBehind(found.recipe, index, studyFolder));
  return { title: heading.textContent ?? "", parts };
}

/**
 * Makes an account's links work from the page that shows the dialog.
 * @param {Element} account
 * @param {URL} accountsPage
 * @param {URL} studyFolder
 */
function redirectLinks(account, accountsPage, studyFolder) {
  const isOnStudy = new URL(".", location.href).href === studyFolder.href;
  for (const link of account.querySelectorAll("a")) {
    const target = new URL(link.getAttribute("href") ?? "", accountsPage);
    // The study's page has the same data sets and findings, so there is no need to leave it.
    link.href = isOnStudy && target.hash ? target.hash : target.href;
  }
}
