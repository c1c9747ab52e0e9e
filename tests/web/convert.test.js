// The start page, the manual, and what every page loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../clients/support/textport.js";
import { corpus, downloadOf, inspect, MARKUP, owner, press, save, sees, visitor } from "./support.js";

const { origin } = await serve({ flags: ["--open-converter"] });

/** @type {(name: string, text: string) => {name: string, mimeType: string, buffer: Buffer}} */
const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

test("a chosen file is converted at once, and can be downloaded, copied and saved", async () => {
  const page = await owner(origin);
  await inspect(page, "convert");
  await page.setInputFiles("#files", corpus("pptx/docling-powerpoint_comments.pptx"));
  await page.locator(".notes").waitFor();
  await inspect(page, "convert-notes");
  const place = await page.locator(".places a").first().getAttribute("href");
  assert.equal(await page.locator(`.document [id="${place?.slice(1)}"]`).count(), 1);

  await page.setInputFiles("#files", corpus("docx/docling-word_sample.docx"));
  await page.locator(".document img").waitFor();
  await inspect(page, "convert-result");
  const word = await downloadOf(page, () => press(page, "Download", "Word"));
  assert.deepEqual([word.name, word.bytes.toString("latin1", 0, 2)], ["docling-word_sample.docx", "PK"]);
  await press(page, "Copy", "Rich text");
  await sees(page, "Copied.");
  const types = await page.evaluate(async () => (await navigator.clipboard.read())[0].types);
  assert.deepEqual(types.toSorted(), ["text/html", "text/plain"]);

  await press(page, "Save");
  await page.waitForURL(/documents/);
  await page.waitForFunction(() => document.querySelector("article img")?.clientHeight);
  await inspect(page, "document");
});

test("dropped and pasted things are converted, and files merge in the chosen order", async () => {
  const page = await owner(origin);
  await page.evaluate((markup) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", markup);
    clipboardData.setData("text/html", "<h2>Pasted</h2><p>Some <b>bold</b> words</p>");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, MARKUP);
  assert.equal(await page.textContent(".document strong"), "bold");
  await inspect(page, "convert-pasted");

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["alpha"], "a.md"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await sees(page, "alpha");
  await page.setInputFiles("#more-files", file("b.csv", "name,amount\nbeta,2\n"));
  await sees(page, "beta");
  assert.match(await page.innerText(".document"), /alpha.*beta/s);
  await press(page, "Earlier");
  assert.match(await page.innerText(".document"), /beta.*alpha/s);
  await page.getByText("Markdown", { exact: true }).filter({ visible: true }).click();
  await sees(page, "| beta");
  await inspect(page, "convert-merged");
});

test("a conversion begun in a folder is saved there, and choosing a file keeps what was typed", async () => {
  const page = await owner(origin);
  await save(page, "Old.md", "Old", MARKUP);
  await page.goto("/library");
  await press(page, MARKUP, "New", "Convert a file");
  await page.fill("[name=text]", "Half a thought");
  await page.setInputFiles("#files", file("New.md", "gamma"));
  await sees(page, "gamma");
  assert.equal(await page.inputValue("[name=text]"), "Half a thought");
  await inspect(page, "convert-folder");
  await press(page, "Save");
  await page.waitForURL(/documents/);
  assert.equal(await page.locator(".trail a").last().textContent(), MARKUP);
});

test("a visitor converts but cannot save or fetch, and a refusal keeps what was typed", async () => {
  const page = await visitor(origin, { refusals: [400] });
  await page.goto("/");
  await page.fill("[name=text]", `${origin}/docs`);
  await page.keyboard.press("Enter");
  await sees(page, "Sign in to convert an address.");
  assert.equal(await page.inputValue("[name=text]"), `${origin}/docs`);
  await inspect(page, "convert-refused");
  await page.fill("[name=text]", `# Notes\n\n${MARKUP}\n\n$$\\begin{aligned}a&=1\\\\b&=2\\end{aligned}$$`);
  await press(page, "Convert");
  await sees(page, "Sign in to save");
  assert.equal((await downloadOf(page, () => press(page, "Download", "PDF"))).name, "Notes.pdf");
  await inspect(page, "convert-visitor");
});

test("the manual's pages render, and their links to each other work", async () => {
  const page = await visitor(origin, { refusals: [404] });
  await page.goto("/docs");
  await inspect(page, "manual");
  const linksIn = (/** @type {string} */ selector) =>
    page.$$eval(selector, (links) => links.map((link) => /** @type {HTMLAnchorElement} */ (link).href.split("#")[0]));
  const chapters = await linksIn(".chapters a");
  for (const chapter of chapters) {
    assert.equal((await page.goto(chapter))?.status(), 200);
    const inward = (await linksIn("article a")).filter((link) => link.startsWith(`${origin}/docs/`));
    assert.deepEqual(
      inward.filter((link) => !chapters.includes(link)),
      [],
      chapter,
    );
  }
  await page.goto("/docs/web.md");
  assert.equal(await page.locator("article img").count(), 1);
  await inspect(page, "manual-page");
  await page.goto("/no-such-page");
  await sees(page, "There is nothing at this address.");
});

test("a page needs under 100 KB of styles and scripts, and can be installed", async (context) => {
  const page = await visitor(origin);
  await page.goto("/");
  const sizes = await page.evaluate(() =>
    /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"))
      .filter(({ name }) => /\.(css|js)$/.test(name))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  context.diagnostic(`${bytes} bytes in ${sizes.length} files`);
  assert.ok(bytes > 0 && bytes < 100_000);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
