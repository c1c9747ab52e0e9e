// The lists: searching as you type, longer lists, the selection, and imports.

import { announcePage, fieldsOf, find, on, onPage, replace } from "./dom.js";
import { attempt, withProgress } from "./feedback.js";
import { onlyLatest, send } from "./requests.js";

const TYPING_PAUSE_MS = 120;
const IMPORT_POLL_MS = 1000;

const nextSearch = onlyLatest();
let timer = 0;

/** @param {HTMLFormElement} form */
function search(form) {
  const address = `/library?${new URLSearchParams([...fieldsOf(form)].filter(([, value]) => value))}`;
  attempt(form, async () => {
    const { page } = await send(address, { signal: nextSearch() });
    history.replaceState(null, "", address);
    replace("#found", page);
  });
}

on("input", "#filters", HTMLFormElement, (form) => {
  clearTimeout(timer);
  timer = window.setTimeout(search, TYPING_PAUSE_MS, form);
});

on("submit", "#filters", HTMLFormElement, (form, event) => {
  event.preventDefault();
  search(form);
});

on("keydown", "#filters [type=search], #items a", HTMLElement, (from, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...document.querySelectorAll("#filters [type=search], #items a")];
  const next = step && stops[stops.indexOf(from) + step];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});

on("click", "a.more", HTMLAnchorElement, (link, event) => {
  event.preventDefault();
  if (link.ariaBusy) return;
  attempt(link, async () => {
    const { page } = await send(link.href);
    if (!link.isConnected) return;
    find("#items", HTMLElement).append(...page.querySelectorAll("#items > li"));
    const next = page.querySelector("a.more")?.getAttribute("href");
    if (next) link.href = next;
    else link.remove();
    announcePage();
  });
});

/** @type {HTMLInputElement | undefined} */
let lastTicked;

on("click", "#selection [type=checkbox]", HTMLInputElement, (box, event) => {
  const boxes = [...find("#items", HTMLElement).querySelectorAll("input")];
  const all = find("#select-all", HTMLInputElement);
  const ends = [box, event.shiftKey && lastTicked?.isConnected ? lastTicked : box].map((end) => boxes.indexOf(end));
  for (const other of box === all ? boxes : boxes.slice(Math.min(...ends), Math.max(...ends) + 1)) {
    other.checked = box.checked;
  }
  if (box !== all) lastTicked = box;
  const count = boxes.filter((other) => other.checked).length;
  all.checked = count === boxes.length;
  all.indeterminate = count > 0 && !all.checked;
  find("#selected", HTMLOutputElement).value = `${count} / ${boxes.length}`;
});

// Only the dialog knows where the documents were, so it hands its Undo to the message that follows.
document.addEventListener("accepted", ({ target }) => {
  if (!(target instanceof Element) || !target.matches("#move")) return;
  const undo = document.importNode(find("#move-back", HTMLTemplateElement).content, true);
  document.addEventListener("page", () => document.querySelector("#toasts .toast")?.append(undo), { once: true });
});

async function showImports() {
  replace("#imports", (await send("/imports")).page);
}

on("change", "#import input", HTMLInputElement, (input) => {
  const [form, files] = [find("#import", HTMLElement), [...(input.files ?? [])]];
  input.value = "";
  attempt(form, async () => {
    for (const body of files) {
      const address = `/api/v1/documents?${new URLSearchParams({ name: body.name })}`;
      const { blob } = await withProgress(form, (onUpload) => send(address, { body, onUpload }));
      const saved = JSON.parse(await blob.text());
      // A file that is no export was saved as one document.
      if (!saved.import && files.length === 1) return location.assign(`/documents/${saved.document.id}?done=saved`);
      await showImports();
    }
  });
});

onPage(() => {
  if (!document.querySelector("#imports progress")) return;
  clearTimeout(timer);
  timer = window.setTimeout(() => attempt(find("#import", HTMLElement), showImports), IMPORT_POLL_MS);
});
