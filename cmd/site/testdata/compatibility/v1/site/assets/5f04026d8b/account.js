// The dialog that a number opens: its account, taken from the study's figures/index.html, and the rows behind it.
import { element } from "./dom.js";
import { load, rowsBehind } from "./rows.js";

const accountsURL = new URL("figures/index.html", location.href);

/** @type {Document | undefined} */
let accounts;

/**
 * Rejects where the account cannot be had, so that the caller can follow the link instead.
 * @param {string} href of a number
 */
export async function open(href) {
  const id = decodeURIComponent(new URL(href, location.href).hash.slice(1));
  accounts ??= new DOMParser().parseFromString(new TextDecoder().decode(await load("figures/index.html")), "text/html");
  const found = accounts.getElementById(id);
  if (!found) throw new Error(`no account of ${id}`);
  if (document.querySelector("dialog[open]")) return;

  const account = document.importNode(found, true);
  account.removeAttribute("id");
  for (const link of account.querySelectorAll("a")) {
    const target = new URL(link.getAttribute("href") ?? "", accountsURL);
    // The study's page has the same data sets and findings, so there is no need to leave it.
    link.href = target.hash || target.href;
    if (target.hash) link.onclick = () => dialog.close();
  }
  const name = /** @type {HTMLElement} */ (account.querySelector("h3"));
  name.remove();
  const madeUp = account.querySelector('[data-provenance="reconstruction"]') && accounts.querySelector(".notice");

  const close = element("button", { type: "button", className: "plain", onclick: () => dialog.close() }, "Close");
  // The title takes the focus, not Close, which an Enter key held a moment too long would press.
  const title = element("h2", { id: "account.name", tabIndex: -1, autofocus: true }, name.textContent ?? "");
  const top = element("div", { className: "top" }, title, close);
  const inside = element("div", {}, top, account, madeUp ? document.importNode(madeUp, true) : "");
  const dialog = element("dialog", { onclose: () => dialog.remove() }, inside);
  dialog.setAttribute("aria-labelledby", "account.name");
  // Its content fills it, so only a press on the backdrop has the dialog itself as target.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  if (account.querySelector("[data-set]")) inside.append(rowsBehind(id));
  document.body.append(dialog);
  dialog.showModal();
}
