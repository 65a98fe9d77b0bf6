// What a number's dialog shows: its account, taken from its study's figures/index.html, and the rows behind it.
import { download, rowsBehind } from "./rows.js";

/** @type {Map<string, Document>} by address */
const accountPages = new Map();

/**
 * Rejects where the account cannot be had, so that the caller can follow the link instead.
 * @param {string} href of a number, on any page of the site
 * @returns {Promise<{title: string, parts: Element[]}>}
 */
export async function describe(href) {
  const address = new URL(href, location.href);
  const id = decodeURIComponent(address.hash.slice(1));
  const studyFolder = new URL("..", address);
  const page = await loadAccounts(studyFolder);
  const found = page.getElementById(id);
  if (!found) throw new Error(`no account of ${id}`);

  const account = document.importNode(found, true);
  account.removeAttribute("id");
  redirectLinks(account, address, studyFolder);
  const heading = /** @type {HTMLElement} */ (account.querySelector("h3"));
  heading.remove();

  /** @type {Element[]} */
  const parts = [account];
  const isMadeUp = account.querySelector('[data-provenance="reconstruction"]') !== null;
  const notice = page.querySelector(".notice");
  if (isMadeUp && notice) parts.push(document.importNode(notice, true));
  if (account.querySelector("[data-set]")) parts.push(rowsBehind(id, studyFolder));
  return { title: heading.textContent ?? "", parts };
}

/** @param {URL} studyFolder */
async function loadAccounts(studyFolder) {
  let page = accountPages.get(studyFolder.href);
  if (!page) {
    const html = new TextDecoder().decode(await download("figures/index.html", studyFolder));
    page = new DOMParser().parseFromString(html, "text/html");
    accountPages.set(studyFolder.href, page);
  }
  return page;
}

/**
 * Makes an account's links work from the page that shows the dialog.
 * @param {HTMLElement} account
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
