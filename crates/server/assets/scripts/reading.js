// Small comforts of reading: local times, links from notes to their places, and anchors.

import { make, on, onPage } from "./dom.js";

const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const DAY_MS = 24 * 3600 * 1000;

onPage(() => {
  const now = new Date();
  const format = (/** @type {Intl.DateTimeFormatOptions} */ options) => new Intl.DateTimeFormat(locale, options);
  const near = format({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const [far, whole] = [format({ dateStyle: "medium" }), format({ dateStyle: "full", timeStyle: "short" })];
  for (const time of document.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = (Math.abs(date.getTime() - now.getTime()) < 90 * DAY_MS ? near : far).format(date);
    time.title = whole.format(date);
  }
});

/** The document's pages, slides, sheets, sections and footnotes, by the names that notes give them. */
function landmarks() {
  /** @type {Map<string, Element>} */
  const named = new Map();
  const marks = document.querySelectorAll(".document :is(.boundary, h1, h2, h3, h4, h5, h6, .footnotes li)[id]");
  for (const mark of [...marks].reverse()) {
    const footnote = mark.matches("li") ? mark.id.replace("doc-note.", "footnote ") : null;
    named.set(plainName(mark.getAttribute("data-label") ?? footnote ?? mark.textContent ?? ""), mark);
  }
  return named;
}

/** @param {string} name */
function plainName(name) {
  return name.trim().toLowerCase().slice(0, 40).trim();
}

onPage(() => {
  const places = document.querySelectorAll("span[data-place]");
  if (places.length === 0) return;
  const named = landmarks();
  for (const place of places) {
    const text = place.textContent ?? "";
    const spellings = [text, text.replace(/^(?:section |under “)(.*?)”?$/, "$1"), text.split(/[,:]/)[0]];
    const mark = spellings.map((name) => named.get(plainName(name))).find(Boolean);
    if (mark) place.replaceWith(make("a", { href: `#${mark.id}`, textContent: text }));
  }
});

on("click", ".places a", HTMLElement, () => {
  const view = document.querySelector("[name=view][value=page]");
  if (view instanceof HTMLInputElement) view.checked = true;
});

// A link from another document names a heading without the prefix that keeps it apart from the page's own ids.
if (location.hash && !document.querySelector(":target")) {
  document.getElementById(`doc-${decodeURI(location.hash.slice(1))}`)?.scrollIntoView();
}
