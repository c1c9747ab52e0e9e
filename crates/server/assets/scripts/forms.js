// Forms, dialogs and menus. The server answers with whole pages, and this decides how much of one to show.

import { announcePage, fieldsOf, find, leaveFor, on, replace } from "./dom.js";
import { attempt, isSure, toast } from "./feedback.js";
import { send } from "./requests.js";

const dialog = find("#dialog", HTMLDialogElement);
/** Whether a dialog has changed what the page behind it shows. */
let isStale = false;

/**
 * @param {import("./requests.js").Answer} answer
 * @param {boolean} wasRedirected
 */
function present({ page, url }, wasRedirected) {
  const content = page.querySelector(".as-dialog");
  if (content) {
    find("#dialog-content", HTMLElement).replaceChildren(content);
    dialog.showModal();
    const outcome = page.querySelector(".toast")?.textContent;
    if (outcome) {
      isStale = true;
      toast(outcome);
      find("[data-copy], .primary", HTMLElement, dialog).focus();
    }
    return announcePage();
  }
  if (wasRedirected && url.pathname !== location.pathname) return leaveFor(url);
  if (wasRedirected) history.replaceState(null, "", url);
  isStale = false;
  dialog.close();
  document.title = page.title;
  replace("#page", page);
  const main = find("main", HTMLElement);
  const shownOnce = main.querySelector(".reveal");
  main.tabIndex = -1;
  if (shownOnce instanceof HTMLElement) shownOnce.focus();
  else main.focus({ preventScroll: true });
}

on("submit", ":is(.shell, #dialog) form[method=post]", HTMLFormElement, async (form, event) => {
  const button = event.submitter;
  if (event.defaultPrevented || form.matches("[data-native]") || button?.matches("[data-native]")) return;
  event.preventDefault();
  if (form.ariaBusy || (button?.dataset.confirm && !(await isSure(button, button.dataset.confirm)))) return;
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const body = form.enctype === "multipart/form-data" ? new FormData(form, button) : fieldsOf(form, button);
  await attempt(form, async () => {
    const answer = await send(address, { body });
    const wasRedirected = answer.url.searchParams.has("done");
    if (wasRedirected) form.dispatchEvent(new Event("accepted", { bubbles: true }));
    await present(answer, wasRedirected);
  });
});

on("change", "form[data-at-once]", HTMLFormElement, (form) => form.requestSubmit());

on("click", "a[data-dialog]", HTMLAnchorElement, (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  attempt(link, async () => present(await send(link.href), false));
});

dialog.addEventListener("close", () => {
  dialog.querySelector(".toast")?.remove();
  if (!isStale) return;
  attempt(document.body, async () => present(await send(location.href), false));
});

/** @param {(menu: HTMLDetailsElement) => boolean} shouldClose */
function closeMenus(shouldClose) {
  for (const menu of document.querySelectorAll("details")) {
    if (!menu.matches(".menu[open]") || !shouldClose(menu)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.open = false;
  }
}

on("click", "*", Element, (target) => {
  closeMenus((menu) => !menu.contains(target) || target.closest("a, button") !== null);
});
on("focusin", "*", Element, (target) => closeMenus((menu) => !menu.contains(target) && !target.contains(menu)));

on("keydown", "*", Element, (target, event) => {
  if (event.key === "Escape") closeMenus(() => true);
  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  if (isTyping || dialog.open || event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.focus();
  control.click();
});
