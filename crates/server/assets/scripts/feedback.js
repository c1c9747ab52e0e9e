// Telling the reader what is going on, what went wrong, and asking whether they are sure.

import { find, make, on, onPage, word } from "./dom.js";
import { Refused } from "./requests.js";

/**
 * @param {string} text
 * @param {"" | "long"} kind
 */
export function toast(text, kind = "") {
  const note = make("div", { className: `toast ${kind}`, textContent: text });
  for (const old of document.querySelectorAll(".toast")) old.remove();
  // Nothing outside an open dialog can be seen or heard.
  (document.querySelector("#dialog[open]") ?? find("#toasts", HTMLElement)).append(note);
}

on("animationend", ".toast", HTMLElement, (note) => note.remove());

// A reload should not repeat what the last form did.
onPage(() => {
  if (/[?&]done=/.test(location.search)) history.replaceState(null, "", location.href.replace(/[?&]done=[^#]*/, ""));
});

/**
 * Marks `place` as busy during the work, and shows a refusal beside what was typed.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function attempt(place, work) {
  place.querySelector(":scope > [role=alert]")?.remove();
  place.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof Refused)) throw error;
    if (!place.matches(".fields, .inline, :has(.drop)")) return toast(error.message, "long");
    place.append(make("p", { className: "error", role: "alert", textContent: error.message }));
  } finally {
    place.ariaBusy = null;
  }
}

/**
 * Shows how far an upload is, and then that the server is at work.
 * @template T
 * @param {HTMLElement} place
 * @param {(onUpload: (share: number) => void) => Promise<T>} work
 */
export async function withProgress(place, work) {
  const [label, bar] = [make("span", { textContent: word("working") }), make("progress", {})];
  const panel = make("label", { className: "progress" });
  panel.append(label, bar);
  place.append(panel);
  try {
    return await work((share) => {
      label.textContent = word(share < 1 ? "uploading" : "working");
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
    });
  } finally {
    panel.remove();
  }
}

/**
 * Asks whether to do what the button says.
 * @param {HTMLElement} button
 * @param {string} question
 * @returns {Promise<boolean>}
 */
export function isSure(button, question) {
  const dialog = find("#confirm", HTMLDialogElement);
  find("#question", HTMLElement).textContent = question;
  find("[value=yes]", HTMLElement, dialog).textContent = button.ariaLabel ?? button.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
