// One document: editing, collisions, history and sharing.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { serve } from "../clients/support/textport.js";
import { corpus, downloadOf, inspect, MARKUP, owner, press, save, sees, visitor } from "./support.js";

let picturesServed = 0;
const otherSite = createServer((request, response) => {
  picturesServed += 1;
  if (request.url !== "/icon.png") response.writeHead(404).end();
  else response.end(readFileSync(new URL("../../crates/server/assets/icon-192.png", import.meta.url)));
}).listen(0, "127.0.0.1");
await once(otherSite, "listening");
after(() => otherSite.close());
const otherHost = `127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (otherSite.address()).port}`;

const { origin } = await serve({ flags: ["--allow-fetch", otherHost] });
const page = await owner(origin, { refusals: [400, 409] });
const editor = page.getByRole("textbox", { name: "Markdown" });

/** @param {string} id */
async function stored(id) {
  return (await (await page.request.get(`/api/v1/documents/${id}`)).json()).document.markdown;
}

test("a long document has contents, and downloads in any format", async () => {
  const id = await save(page, "The V8 blog.html", readFileSync(corpus("html/readability-v8-blog.html")));
  await page.goto(`/documents/${id}`);
  await inspect(page, "document-long");
  await page.locator(".contents a").last().click();
  await page.waitForFunction(() => window.scrollY > 0);
  const { name } = await downloadOf(page, () => press(page, "Download", "Word"));
  assert.equal(name, "The V8 blog.docx");
  await sees(page, "This format could not hold everything");
  await press(page, "Edit");
  await page.locator("#preview h2").first().waitFor();
  await inspect(page, "editor");
});

test("equations, tasks, footnotes and diagrams pass the same checks", async () => {
  const sample = readFileSync(new URL("../../docs/sample.md", import.meta.url));
  await page.goto(`/documents/${await save(page, "Report.md", sample, "Reports/2027")}`);
  await page.locator("article math").first().waitFor();
  await press(page, "Download");
  await inspect(page, "document-rich");
});

test("pictures on another site are fetched only when the owner asks", async () => {
  const text = `![Icon](http://${otherHost}/icon.png) ![Gone](http://${otherHost}/gone.png)`;
  await page.goto(`/documents/${await save(page, "Pictures.md", text)}`);
  await sees(page, "2 pictures are on other sites.");
  await inspect(page, "document-remote");
  assert.equal(picturesServed, 0);
  await press(page, "Fetch and keep");
  await sees(page, "One picture could not be fetched.");
  await page.waitForFunction(() => document.querySelector("article img")?.clientHeight === 192);
  await press(page, "Fetch and keep");
  await sees(page, "No picture could be fetched.");
});

test("the editor takes no typing that a save under way would lose", async () => {
  const id = await save(page, "Slow.md", "Old");
  await page.goto(`/documents/${id}/edit`);
  await editor.fill("New");
  const sent = new Promise((resolve) => page.route("**/edit", resolve, { times: 1 }));
  await editor.press("Control+s");
  const route = await sent;
  await editor.press("x");
  assert.equal(await editor.inputValue(), "New");
  await route.continue();
  await page.waitForURL(`/documents/${id}`);
});

test("a shared page speaks its reader's language", async () => {
  const id = await save(page, "Report.md", readFileSync(new URL("../../docs/sample.md", import.meta.url)));
  await page.request.post(`/share/document/${id}`, { form: { mode: "link", password: "open sesame" } });
  await page.goto(`/share/document/${id}`);
  const reader = await visitor(origin, { refusals: [401, 404], locale: "de-DE" });
  await reader.goto(await page.innerText("#share-link"));
  await reader.getByLabel("Passwort").fill("open sesame");
  await press(reader, "Öffnen");
  await sees(reader, "Geteilt mit Textport");
  assert.equal(await reader.getAttribute("html", "lang"), "de");
  await inspect(reader, "shared-page-german");
  await page.request.post(`/share/document/${id}`, { form: { mode: "private" } });
  await reader.reload();
  await sees(reader, "Hier ist nichts geteilt");
});

test("typing is previewed, survives leaving the page, and is saved as typed", async () => {
  const text = `\n# Plan\n\n</textarea>${MARKUP} and **bold**\n`;
  await page.goto("/documents/new");
  await page.getByLabel("Name").fill(MARKUP);
  await editor.fill(text);
  assert.equal(await page.textContent("#preview strong"), "bold");
  await page.goto("/library");
  await page.goto("/documents/new");
  await sees(page, "typed and did not save");
  await inspect(page, "editor-draft");
  await editor.press("Control+s");
  await page.waitForURL(/documents\/[\da-f]{8}/);
  assert.equal(await stored(new URL(page.url()).pathname.split("/")[2]), text);
  await inspect(page, "document-markup");
  await press(page, "Edit");
  assert.equal(await editor.inputValue(), text);
  await page.goto("/documents/new");
  assert.equal(await editor.inputValue(), "");
});

test("a collision shows both texts and loses neither, and history restores", async () => {
  const id = await save(page, `${MARKUP}.md`, "The fee is 100 euros a month.\n");
  await page.goto(`/documents/${id}/edit`);
  await editor.fill("The fee is 120 euros a month.\n");
  const theirs = `The fee is 100 euros a year. ${MARKUP}\n`;
  await page.request.put(`/api/v1/documents/${id}`, { data: { markdown: theirs } });
  await press(page, "Save");
  await sees(page, "changed while you were editing");
  assert.match((await page.locator(".comparison del").allTextContents()).join(), /100.*year/s);
  assert.equal(await stored(id), theirs);
  await inspect(page, "editor-collision");
  await press(page, "Save mine");
  await page.waitForURL(`/documents/${id}`);
  assert.equal(await stored(id), "The fee is 120 euros a month.\n");

  await press(page, "More actions", "History");
  assert.equal(await page.textContent(".comparison ins"), "120");
  await inspect(page, "history");
  await press(page, "Restore revision 2");
  await sees(page, "The text it replaced is in the history");
  assert.equal(await stored(id), theirs);
});

test("one dialog shares by link with a password, then with people, then not at all", async () => {
  await page.goto(`/documents/${await save(page, `${MARKUP}.md`, "For your eyes")}`);
  await press(page, "Share");
  await page.getByLabel("Anyone with the link").check();
  await page.selectOption("[name=days]", "7");
  await page.fill("[name=password]", "short");
  await press(page, "Save");
  await sees(page, "between 8 and 200 characters");
  assert.equal(await page.inputValue("[name=days]"), "7");
  await page.fill("[name=password]", "open sesame");
  await press(page, "Save", "Copy");
  await sees(page, "Copied.");
  await inspect(page, "share");

  const reader = await visitor(origin, { refusals: [401, 404] });
  await reader.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await reader.fill("[name=password]", "open sesame");
  await press(reader, "Open");
  await sees(reader, "For your eyes");
  await inspect(reader, "shared-page");

  await page.goto("/shared/by-me");
  await inspect(page, "shared-by-me");
  await press(page, "Change");
  await page.getByLabel("Named people").check();
  await page.fill("[name=emails]", "Doe, Ann <Ann@example.com>; bob@example.com");
  await press(page, "Save");
  await sees(page, "Saved.");
  assert.equal(await page.inputValue("[name=emails]"), "ann@example.com\nbob@example.com");
  await inspect(page, "share-people");
  await page.getByLabel("Private").check();
  await press(page, "Save");
  await page.locator("#share-link").waitFor({ state: "detached" });
  await press(page, "Close");
  await sees(page, "You share nothing.");
  assert.equal((await reader.reload())?.status(), 404);
});

test("signing out asks before it erases a draft", async () => {
  await page.goto("/documents/new");
  await editor.fill("Not saved yet");
  await page.goto("/account");
  await press(page, "Sign out");
  await sees(page, "Signing out erases it");
  await inspect(page, "sign-out-draft");
  await press(page, "Cancel");
  await page.goto("/documents/new");
  await sees(page, "typed and did not save");
  await page.goto("/account");
  await press(page, "Sign out", "Sign out");
  await page.waitForURL("/sign-in");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
