// The start page. The chosen files stay here, and go to the server with each step.

import { find, leaveFor, on, replace } from "./dom.js";
import { attempt, withProgress } from "./feedback.js";
import { take } from "./files.js";
import { onlyLatest, Refused, send } from "./requests.js";

const FORM = ".converter form";
/** Code editors also put HTML on the clipboard, but only to colour the text. */
const STRUCTURE = /<(h[1-6]|p|table|ul|ol|a|b|strong|em|blockquote)[\s>]/i;
const ADDRESS = /^https?:\/\/\S+$/;

/** @type {File[]} */
let files = [];
const nextSignal = onlyLatest();

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(form.dataset.limit)) throw new Refused(form.dataset.tooLarge);
  const body = new FormData(form);
  body.delete("file");
  if (files.length > 0) body.delete("text");
  for (const file of files) body.append("file", file);
  return body;
}

/** @param {File[]} chosen */
async function convert(chosen) {
  files = chosen;
  const form = find(FORM, HTMLFormElement);
  const rows = files.map((file) => {
    const row = document.importNode(find("#file-row", HTMLTemplateElement).content, true);
    find("bdi", HTMLElement, row).textContent = file.name;
    return row;
  });
  find("#chosen", HTMLElement).replaceChildren(...rows);
  // What is shown must be what Save would send.
  find("#result", HTMLElement).replaceChildren();
  const signal = nextSignal();
  if (files.length === 0 && !find("textarea", HTMLTextAreaElement, form).value.trim()) return;
  await attempt(form, async () => {
    const { page } = await withProgress(form, (onUpload) => send("/", { body: bodyOf(form), signal, onUpload }));
    replace("#result", page);
    find("#result h1", HTMLElement).focus({ preventScroll: true });
  });
}

on("change", `${FORM} input`, HTMLInputElement, (input) => {
  if (!input.files) return convert(files);
  const chosen = [...input.files];
  input.value = "";
  convert(input.id === "more-files" ? [...files, ...chosen] : chosen);
});

on("click", "#chosen button", HTMLElement, (button) => {
  const at = [...document.querySelectorAll("#chosen li")].findIndex((row) => row.contains(button));
  const [step, others] = [Number(button.dataset.step), files.toSpliced(at, 1)];
  convert(step === 0 ? others : others.toSpliced(Math.max(0, at + step), 0, files[at]));
});

document.addEventListener("paste", (event) => {
  const field = document.querySelector(`${FORM} textarea`);
  const clipboard = event.clipboardData;
  if (!(field instanceof HTMLTextAreaElement) || !clipboard || (event.target === field && field.value)) return;
  event.preventDefault();
  const [text, html] = [clipboard.getData("text/plain"), clipboard.getData("text/html")];
  const isRich = STRUCTURE.test(html) && !ADDRESS.test(text.trim());
  const title = text.trim().split("\n")[0].slice(0, 80) || "HTML";
  if (!isRich && clipboard.files.length === 0) field.value = text;
  convert(isRich ? [new File([html], `${title}.html`)] : [...clipboard.files]);
});

on("keydown", `${FORM} textarea`, HTMLTextAreaElement, (field, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || ADDRESS.test(field.value.trim()))) return;
  event.preventDefault();
  convert([]);
});

// A stored document's page has the same menus, and sends nothing with them.
on("submit", "#source", HTMLFormElement, (form, event) => {
  event.preventDefault();
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement) || !button.hasAttribute("formaction")) return convert([]);
  const control = button.closest("details") ?? button;
  if (control.ariaBusy) return;
  attempt(control, async () => {
    const options = form.matches(FORM) ? { body: bodyOf(form) } : {};
    if (button.dataset.take) return take(button, options);
    const filing = document.querySelector("#folder");
    const folder = filing instanceof HTMLSelectElement ? filing.value : "";
    await leaveFor((await send(`${button.formAction}?folder=${folder}`, options)).url);
  });
});
