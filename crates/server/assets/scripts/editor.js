// The editor: its live preview, and the draft that the browser keeps until it is saved.

import { fieldsOf, find, on, onPage, word } from "./dom.js";
import { attempt, isSure, toast } from "./feedback.js";
import { send } from "./requests.js";

const KEPT_FIELDS = ["title", "markdown", "revision"];
const PAUSE_MS = 200;

let timer = 0;
let isPreviewing = false;
let isUnkept = false;

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
  return /** @type {HTMLInputElement | HTMLTextAreaElement} */ (form.elements.namedItem(name));
}

/**
 * One request at a time, however fast the typing and however long the document.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  if (isPreviewing) return;
  isPreviewing = true;
  const [pane, text] = [find("#preview", HTMLElement, form), field(form, "markdown").value];
  await attempt(pane, async () => {
    const { page } = await send("/documents/preview", { body: fieldsOf(form) });
    find(".document", HTMLElement, pane).replaceChildren(...page.body.childNodes);
  });
  isPreviewing = false;
  const shown = document.querySelector("#editor");
  if (shown instanceof HTMLFormElement && (shown !== form || text !== field(form, "markdown").value)) preview(shown);
}

/**
 * The draft remembers its revision, so that saving it days later still notices a collision.
 * @param {HTMLFormElement} form
 */
function keep(form) {
  const draft = KEPT_FIELDS.map((name) => [name, field(form, name).value]);
  try {
    localStorage.setItem(form.dataset.storage ?? "", JSON.stringify(draft));
    isUnkept = false;
  } catch {
    if (!isUnkept) toast(word("draft-not-kept"), "long");
    isUnkept = true;
  }
}

/** @param {HTMLFormElement} form */
function forget(form) {
  isUnkept = false;
  localStorage.removeItem(form.dataset.storage ?? "");
}

onPage(() => {
  const form = document.querySelector("#editor");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("accepted", () => forget(form));
  /** @type {[string, string][]} */
  const draft = JSON.parse(localStorage.getItem(form.dataset.storage ?? "") ?? "[]");
  const differs = draft.some(([name, value]) => name !== "revision" && value !== field(form, name).value);
  if (differs && !form.querySelector("#collision")) {
    for (const [name, value] of draft) field(form, name).value = value;
    find("#restored", HTMLElement).hidden = false;
  }
  const [text, pane] = [field(form, "markdown"), find("#preview", HTMLElement)];
  text.onscroll = () => {
    const share = text.scrollTop / Math.max(1, text.scrollHeight - text.clientHeight);
    pane.scrollTop = share * (pane.scrollHeight - pane.clientHeight);
  };
  preview(form);
});

on("input", "#editor", HTMLFormElement, (form) => {
  const isTyped = ["title", "markdown"].some((name) => field(form, name).value !== field(form, name).defaultValue);
  if (isTyped || form.querySelector("#collision")) keep(form);
  else forget(form);
  clearTimeout(timer);
  timer = window.setTimeout(preview, PAUSE_MS, form);
});

// What is typed while a save is under way would be in neither the document nor the draft.
on("beforeinput", "#editor[aria-busy]", HTMLFormElement, (_, event) => event.preventDefault());

on("click", "#discard", HTMLElement, () => {
  forget(find("#editor", HTMLFormElement));
  location.reload();
});

on("keydown", "#editor", HTMLFormElement, (form, event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});

window.addEventListener("beforeunload", (event) => {
  if (isUnkept) event.preventDefault();
});

// The next person at this browser must not find the drafts.
on("submit", "[action='/sign-out']", HTMLFormElement, async (form, event) => {
  if (localStorage.length === 0) return;
  event.preventDefault();
  if (!(await isSure(find("button", HTMLElement, form), word("drafts-erase-ask")))) return;
  localStorage.clear();
  form.submit();
});
onPage(() =>
  document.querySelector("[action='/account/delete']")?.addEventListener("accepted", () => localStorage.clear()),
);
