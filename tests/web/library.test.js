// The library: its lists, folders, trash and imports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { serve } from "../clients/support/textport.js";
import { corpus, downloadOf, inspect, MARKUP, owner, press, save, sees } from "./support.js";

const { origin } = await serve();
const page = await owner(origin);
const rows = page.locator("#items > li");

test("each empty list says what to do next", async () => {
  for (const [path, advice] of [
    ["library", "Convert a file"],
    ["trash", "can be restored from here"],
    ["shared", "Give someone your e-mail address"],
  ]) {
    await page.goto(`/${path}`);
    await sees(page, advice);
    await inspect(page, `${path}-empty`);
  }
});

test("searching as you type shows snippets, and the keyboard alone reaches a hit", async () => {
  await save(page, `${MARKUP}.md`, `# \\${MARKUP}\n\nA duck in \\${MARKUP}`, MARKUP);
  for (const [path, folder] of [
    ["xlsx/anydoc-sheet.xlsx", "Finance/2027"],
    ["pptx/docling-powerpoint_sample.pptx", "Talks"],
    ["pdf/pypdf-pdflatex-outline.pdf", "Research"],
    ["docx/docling-word_sample.docx", ""],
    ["html/readability-v8-blog.html", "Research"],
  ]) {
    await save(page, basename(path), readFileSync(corpus(path)), folder);
  }
  await page.goto("/library");
  await inspect(page, "library");
  await page.selectOption("[name=kind]", "pdf-to-markdown");
  await rows.nth(1).waitFor({ state: "detached" });
  await page.goto("/library");
  await page.keyboard.type("/duc");
  await page.locator(".snippet mark").first().waitFor();
  assert.equal(await rows.count(), 2);
  await inspect(page, "library-search");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(/documents/);
});

test("a selection is moved, downloaded and deleted, and both are undone", async () => {
  await page.goto("/library");
  await press(page, "New", "New folder");
  await page.getByLabel("Name", { exact: true }).fill("Archive");
  await inspect(page, "folder-new");
  await press(page, "Save");
  await sees(page, "No document is directly in this folder");
  const folder = page.url();

  await page.goto("/library");
  await rows.nth(0).getByRole("checkbox").check();
  await rows.nth(1).getByRole("checkbox").check();
  await inspect(page, "library-selection");
  const { bytes } = await downloadOf(page, () => press(page, "Download"));
  assert.deepEqual([bytes.includes("v8-blog.md"), bytes.includes("anydoc-sheet")], [true, false]);
  await press(page, "Move");
  await page.selectOption("[name=to]", { label: "Archive" });
  await inspect(page, "move");
  await press(page, "Move");
  await sees(page, "2 documents moved.");
  await press(page, "Undo");
  await sees(page, "Moved back.");
  assert.deepEqual((await rows.locator(".in").allTextContents()).slice(0, 2), ["Research", ""]);
  await rows.nth(0).getByRole("checkbox").check();
  await rows.nth(1).getByRole("checkbox").check();
  await press(page, "Move");
  await page.selectOption("[name=to]", { label: "Archive" });
  await press(page, "Move");
  await sees(page, "2 documents moved.");

  await page.goto(folder);
  await page.getByLabel("Select all").check();
  await press(page, "Delete");
  await sees(page, "2 documents moved to the trash.");
  assert.equal(await rows.count(), 0);
  await press(page, "Undo");
  await sees(page, "2 documents restored.");
  assert.equal(await rows.count(), 2);
  await inspect(page, "folder");
});

test("a deleted folder's documents wait in the trash", async () => {
  await page.goto("/library");
  await press(page, MARKUP, "More actions", "Rename, move or delete");
  await page.check("[name=with_documents]");
  await inspect(page, "folder-settings");
  await press(page, "Delete the folder", "Delete the folder");
  await sees(page, "its document is in the trash");
  await page.goto("/trash");
  await inspect(page, "trash");
  await press(page, "Empty the trash", "Cancel", "Restore");
  await sees(page, "The trash is empty.");
});

test("a long list comes in parts, and a phone reaches the side bar", async () => {
  const documents = Array.from({ length: 60 }, (_, number) => ({ name: `Note ${number}`, markdown: "Text" }));
  await page.request.post("/api/v1/documents/batch", { data: { documents } });
  await page.goto("/library");
  assert.equal(await rows.count(), 50);
  await press(page, "Show more");
  await rows.nth(65).waitFor();
  await page.setViewportSize({ width: 375, height: 760 });
  await page.getByRole("button", { name: "Menu" }).click();
  await inspect(page, "menu");
  await page.getByRole("link", { name: "Import", exact: true }).click();
  await page.waitForURL("/imports");
});

test("an export is imported, with its counts", async () => {
  await page.goto("/imports");
  await page.setInputFiles("#import input", corpus("notion/obsidianimporter-notion-testspace.zip"));
  assert.match(await page.innerText(".counts dd"), /^([1-9]\d*) \/ \1$/);
  await inspect(page, "imports");
  await press(page, "Open");
  await rows.first().waitFor();
});

test("a large export goes on in the background, and shows how far it is", async () => {
  const notes = Array.from(
    { length: 501 },
    (_, number) => `<note><title>Note ${number}</title><content>
    <![CDATA[<en-note><div>Text ${number}</div></en-note>]]></content></note>`,
  );
  const buffer = Buffer.from(`<?xml version="1.0"?><en-export>${notes.join("")}</en-export>`);
  await page.goto("/imports");
  const upload = page.waitForResponse(/api\/v1\/documents/);
  await page.setInputFiles("#import input", { name: `${MARKUP}.enex`, mimeType: "text/xml", buffer });
  assert.equal((await upload).status(), 202);
  await page.getByText("501 / 501").waitFor({ timeout: 120_000 });
  await page.locator("#imports progress").waitFor({ state: "detached" });
  await inspect(page, "imports-large");
});
