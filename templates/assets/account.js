// The dialog that a number opens: its account, taken from the study's figures/index.html, and the rows behind it.
import { element, plainButton } from "./dom.js";
import { loadText, rowsBehind } from "./rows.js";

const ACCOUNTS_PAGE = "figures/index.html";
const TITLE_ID = "account.name";

const accountsURL = new URL(ACCOUNTS_PAGE, location.href);

/** @type {Document | undefined} */
let accounts;

/**
 * Rejects where the account cannot be had, so that the caller can follow the link instead.
 * @param {string} href of a number
 */
export async function open(href) {
  const id = decodeURIComponent(new URL(href, location.href).hash.slice(1));
  accounts ??= new DOMParser().parseFromString(await loadText(ACCOUNTS_PAGE), "text/html");
  const found = accounts.getElementById(id);
  if (!found) throw new Error(`no account of ${id}`);
  if (document.querySelector("dialog[open]")) return;

  const dialog = newDialog();
  const close = () => dialog.close();
  const account = document.importNode(found, true);
  account.removeAttribute("id");
  redirectLinks(account, close);

  const top = element("div", { className: "top" }, takeTitle(account), plainButton("Close", close));
  const content = element("div", {}, top, account);
  const isMadeUp = account.querySelector('[data-provenance="reconstruction"]') !== null;
  const notice = accounts.querySelector(".notice");
  if (isMadeUp && notice) content.append(document.importNode(notice, true));
  if (account.querySelector("[data-set]")) content.append(rowsBehind(id));

  dialog.append(content);
  document.body.append(dialog);
  dialog.showModal();
}

function newDialog() {
  const dialog = element("dialog", { onclose: () => dialog.remove() });
  dialog.setAttribute("aria-labelledby", TITLE_ID);
  // Its content fills it, so only a press on the backdrop has the dialog itself as target.
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog) dialog.close();
  });
  return dialog;
}

/**
 * Makes an account's links work from the study's page.
 * @param {HTMLElement} account
 * @param {() => void} closeDialog
 */
function redirectLinks(account, closeDialog) {
  for (const link of account.querySelectorAll("a")) {
    const target = new URL(link.getAttribute("href") ?? "", accountsURL);
    // The study's page has the same data sets and findings, so there is no need to leave it.
    link.href = target.hash || target.href;
    if (target.hash) link.onclick = closeDialog;
  }
}

/**
 * Takes the heading out of an account, to be the dialog's title.
 * @param {HTMLElement} account
 */
function takeTitle(account) {
  const heading = /** @type {HTMLElement} */ (account.querySelector("h3"));
  heading.remove();
  // The title takes the focus, not Close, which an Enter key held a moment too long would press.
  return element("h2", { id: TITLE_ID, tabIndex: -1, autofocus: true }, heading.textContent ?? "");
}
