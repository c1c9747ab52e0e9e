// Files in and out: dropping, downloading and the clipboard.

import { find, make, on, word } from "./dom.js";
import { toast } from "./feedback.js";
import { send } from "./requests.js";

// The whole window takes a drop, wherever the page has a drop zone.
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    const input = document.querySelector(".drop input");
    if (!(input instanceof HTMLInputElement) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name !== "drop") return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

/**
 * Safari allows copying only during the click, so the content is handed over as promises.
 * @param {Record<string, Promise<string>>} content by media type
 */
async function copy(content) {
  const blobs = Object.entries(content).map(([type, text]) => [type, text.then((text) => new Blob([text], { type }))]);
  try {
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return word("copied");
  } catch {
    await Promise.allSettled(blobs.map(([, blob]) => blob));
    return word("copy-failed");
  }
}

on("click", "[data-copy]", HTMLElement, async (button) => {
  const text = find("code", HTMLElement, button.parentElement ?? document).textContent ?? "";
  toast(await copy({ "text/plain": Promise.resolve(text) }));
});

/**
 * Downloads or copies the format that a menu's button names, and says what that format lost.
 * @param {HTMLButtonElement} button
 * @param {import("./requests.js").Options} options
 */
export async function take(button, options) {
  const how = button.dataset.take;
  const answering = send(`${button.formAction}?to=${button.value}&fragment=${how === "rich"}`, options);
  let said = "";
  if (how !== "file") {
    const text = answering.then((answer) => answer.blob.text());
    const plain = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
    said = await copy(how === "rich" ? { "text/html": text, "text/plain": text.then(plain) } : { "text/plain": text });
  }
  const { blob, header } = await answering;
  if (how === "file") {
    const download = decodeURIComponent(header("content-disposition").split("''")[1] ?? "");
    const href = URL.createObjectURL(blob);
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const notes = decodeURIComponent(header("textport-receipt"));
  if (notes) toast(`${said} ${word("with-notes")} ${notes}`, "long");
  else if (said) toast(said);
}
