const PREVIEW_CHARACTERS = 3000;
const PREVIEW_STYLE =
  "body{margin:.75rem;font:14px/1.5 system-ui,sans-serif}h1{font-size:1.3em}h2{font-size:1.15em}a{pointer-events:none}" +
  "table{border-collapse:collapse}td,th{border:1px solid #8885;padding:.2em .5em}pre{overflow:auto}";

/** @param {string} id */
async function loadPreview(id) {
  const { text } = await host.callTool("tp_get_document", { id });
  const markdown = text.slice(0, PREVIEW_CHARACTERS).toWellFormed();
  const html = (await host.callTool("tp_convert_from_markdown", { markdown, to: "html" })).text ?? "";
  const scheme = getComputedStyle(document.documentElement).colorScheme;
  // The frame is sandboxed, so a document's text can never act as the card.
  view.part("page").setAttribute("srcdoc", `<style>:root{color-scheme:${scheme}}${PREVIEW_STYLE}</style>${html}`);
}

/**
 * @param {string} id
 * @param {string} to
 */
async function download(id, to) {
  const { download_url, path } = await host.callTool("tp_convert_from_markdown", { id, to });
  if (download_url) await host.open(download_url);
  else view.say(`Saved as ${path}`);
}

/** @param {Record<string, any>} answer */
function showDocument({ id, name, revision, audience, receipt = [], approvals = [], text, ...links }) {
  view.part("name").textContent = name ?? "Textport";
  view.part("audience").textContent = audience ?? "";
  const item = (/** @type {string} */ textContent) => Object.assign(document.createElement("li"), { textContent });
  view.part("receipt").replaceChildren(...receipt.map(item));
  view.part("actions").replaceChildren();
  view.say(links.path ? `Saved as ${links.path}` : "");
  for (const url of approvals) view.addButton("Review and approve", () => host.open(url));
  if (links.download_url) view.addButton("Download", () => host.open(links.download_url));
  if (links.share_url) view.addButton("Open the shared page", () => host.open(links.share_url));
  if (!revision || !host.canCallTools) return;

  for (const [label, to] of Object.entries({ Word: "docx", PDF: "pdf", EPUB: "epub" })) {
    view.addButton(label, () => download(id, to));
  }
  const preview = view.part("preview");
  preview.hidden = false;
  preview.addEventListener("toggle", () => view.attempt(() => loadPreview(id)), { once: true });
  // Reading can take many calls, and their cards stay small.
  preview.toggleAttribute("open", text === undefined);
}

host.connect(showDocument);
