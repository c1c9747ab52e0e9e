// The MCP Apps cards, in Chromium.

import assert from "node:assert/strict";
import http from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { build } from "rolldown";
import { Assistant, accessToken, connect, download } from "./support/assistant.js";
import { newPage } from "./support/browser.js";
import { listen } from "./support/loopback.js";
import { contract } from "./support/samples.js";
import { serve } from "./support/textport.js";

const { origin, endpoint } = await serve();
const client = await connect(endpoint, await accessToken(origin));
const input = join(import.meta.dirname, "support/card-host.js");
const { output } = await build({ input, platform: "browser", write: false, output: { codeSplitting: false } });
const chat = http.createServer((_, response) => {
  response.setHeader("content-type", "text/html").end('<body style="color-scheme: dark; background: #222">');
});
const chatUrl = `http://127.0.0.1:${await listen(chat)}`;

/**
 * Calls a tool and shows its card, under the policy that a host derives from the card's own declaration.
 * `heard` holds the links that the card opens and the messages that it sends.
 * @param {string} name
 * @param {Record<string, unknown>} args
 */
async function show(name, args) {
  const tool = (await client.listTools()).tools.find((tool) => tool.name === name) ?? {};
  const { contents } = await client.readResource({ uri: getToolUiResourceUri(tool) ?? "" });
  const { text: html, _meta } = /** @type {any} */ (contents[0]);
  const reaches = _meta.ui.csp.connectDomains.join(" ") || "'none'";
  const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src ${reaches}`;
  const page = await newPage();
  /** @type {string[]} */
  const heard = [];
  await page.exposeFunction("callTool", (/** @type {{name: string}} */ params) => client.callTool(params));
  await page.exposeFunction("record", (/** @type {string} */ what) => heard.push(what) && {});
  await page.goto(chatUrl);
  await page.addScriptTag({ content: output[0].code, type: "module" });
  await page.waitForFunction("window.showCard !== undefined");
  const result = await client.callTool({ name, arguments: args });
  await page.evaluate((card) => /** @type {any} */ (window).showCard(card), { html, policy, result });
  return { page, card: page.frameLocator("iframe"), heard };
}

test("the document card shows a preview, the receipt and who can read, and downloads", async (t) => {
  const name = "<b>Bold</b> plan.html";
  const markdown = '<h1>The plan</h1><p>Ship it.</p><p hidden>Unseen</p><iframe src="clip"></iframe>';
  const { card, heard } = await show("tp_save_document", {
    markdown,
    from: "html",
    name,
    share: "link",
    confirm: true,
  });
  await card.getByRole("heading", { name: "<b>Bold</b> plan" }).waitFor();
  await card.getByText("Anyone with the link can read it").waitFor();
  await card.getByRole("listitem").filter({ hasText: "hidden" }).waitFor();
  await card.frameLocator("iframe").getByRole("heading", { name: "The plan" }).waitFor();
  assert.equal(await card.locator("html").evaluate((root) => getComputedStyle(root).colorScheme), "dark");

  await card.getByRole("button", { name: "Word" }).click();
  await t.waitFor(() => assert.equal(heard.length, 1), { timeout: 60_000 });
  assert.equal(String((await download(heard[0])).subarray(0, 2)), "PK");
});

test("a card shows why its call was refused", async () => {
  const { card } = await show("tp_save_document", { markdown: "Plan", share: "link" });
  await card.getByRole("status").getByText("Nothing has changed").waitFor();
});

test("the picker uploads a file and tells the assistant its id", async (t) => {
  const { card, heard } = await show("tp_request_upload", { name: "contract.docx" });
  await card.getByRole("button", { name: "Upload in the browser" }).click();
  await t.waitFor(() => assert.match(heard[0], /\/u\//), { timeout: 60_000 });
  /** @param {Uint8Array} bytes */
  const choose = (bytes) =>
    card.locator("input").setInputFiles({ name: "ours.docx", mimeType: "", buffer: Buffer.from(bytes) });
  await choose(contract().subarray(0, 100));
  await card.locator(".error").waitFor();
  await choose(contract());
  await t.waitFor(() => assert.equal(heard.length, 2), { timeout: 60_000 });
  const { name, text } = await new Assistant(client).call("tp_get_document", {
    id: /[\da-f-]{36}/.exec(heard[1])?.[0],
  });
  assert.equal(name, "ours.md");
  assert.match(text, /thirty days/);
});
