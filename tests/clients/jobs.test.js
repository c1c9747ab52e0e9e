// What people first ask an assistant to do, from start to finish.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { Assistant, accessToken, connect, download, owner } from "./support/assistant.js";
import { newPage } from "./support/browser.js";
import { publisher } from "./support/loopback.js";
import { contract, DOT, pdf, wordTemplate, workbook } from "./support/samples.js";
import { serve, setting, temporaryFolder } from "./support/textport.js";

const site = await publisher(temporaryFolder());
const { origin, endpoint } = await serve({ flags: site.flags });
const token = await accessToken(origin);
const client = await connect(endpoint, token);
const user = await owner(origin);

test("an answer becomes a Word file in the company's styles, in one call", async () => {
  assert.ok((await user.request.put("/api/v1/word-template?name=a.docx", { data: Buffer.from(wordTemplate()) })).ok());
  const markdown = String.raw`It costs $5 or $10. \(a^2\) is **“重要”**的.

\[ \frac{1}{2} \]

| Plan | Price |
| --- | --- |
| Basic | $5 |

~~~mermaid
graph LR; Order --> Invoice
~~~`;
  const { download_url, message } = await new Assistant(client).call("tp_convert_from_markdown", {
    markdown,
    to: "docx",
  });
  assert.ok(message.endsWith(download_url));
  const parts = unzipSync(await download(download_url));
  const body = strFromU8(parts["word/document.xml"]);
  assert.match(body, /It costs \$5 or \$10\./);
  assert.equal(body.match(/<m:oMath>/g)?.length, 2);
  assert.match(body, /<w:b\/>(?:(?!<\/w:r>).)*“重要”/);
  assert.match(body, /<w:tbl>.*<w:drawing>/s);
  assert.match(strFromU8(parts["word/styles.xml"]), /Company Sans/);
});

test("a question about a 200-page PDF names the scanned pages and cites its page", async () => {
  const lines = (/** @type {number} */ page) =>
    Array.from({ length: 12 }, (_, line) => `Inspection ${page}-${line} found the pump and its seals in order.`);
  const pages = Array.from({ length: 200 }, (_, at) => ([20, 21, 150].includes(at + 1) ? null : lines(at + 1)));
  pages[136]?.splice(6, 0, "The warranty of the turbine lasts eleven years.");
  const assistant = new Assistant(client);
  const { id, upload_url } = await assistant.call("tp_request_upload", { name: "report.pdf" });
  const page = await newPage();
  await page.goto(upload_url);
  await page.setInputFiles("[type=file]", {
    name: "report.pdf",
    mimeType: "application/pdf",
    buffer: Buffer.from(pdf(pages)),
  });
  await page.getByRole("button", { name: "Upload" }).click({ timeout: 120_000 });
  await page.getByRole("heading", { name: "The file has arrived" }).waitFor();

  const first = await assistant.call("tp_get_document", { id });
  assert.match(first.receipt.join(), /page 20, page 21, page 150/);
  const found = await assistant.call("tp_get_document", { id, find: "how long is the turbine warranty" });
  assert.match(found.text, /^\[page 137;.*\n[^[]*eleven years/);
  assert.match((await assistant.call("tp_get_document", { id, pages: "137" })).text, /eleven years/);
  assert.ok(assistant.characters < 20_000, `${assistant.characters} characters`);
});

test("a contract's clause changes while a colleague edits, and the owner undoes it", async () => {
  const assistant = new Assistant(client);
  const id = await assistant.upload("contract.docx", contract());
  const read = () => assistant.call("tp_get_document", { id });
  const first = await read();
  assert.match(first.text, /7\.2\W+Either side may end this with thirty days/);
  assert.match(first.receipt.join(), /tracked/);

  const theirs = first.text.replace("Duty 2 holds", "Duty 2 is void");
  assert.ok((await user.request.put(`/api/v1/documents/${id}`, { data: { markdown: theirs } })).ok());
  const edits = [{ find: "thirty days", replace: "sixty days" }];
  assert.match(
    await assistant.refusal("tp_update_document", { id, edits, revision: first.revision }),
    /now at revision 2/,
  );
  const updated = await assistant.call("tp_update_document", { id, edits, revision: (await read()).revision });
  assert.match(updated.message, /\[-thirty-\]\{\+sixty\+\}/);
  assert.equal((await read()).text, theirs.replace("thirty", "sixty"));

  await user.goto("/account/changes");
  await user.getByRole("button", { name: "Undo", exact: true }).first().click();
  await user.getByText("Undone", { exact: true }).waitFor();
  assert.equal((await read()).text, theirs);
});

test("a workbook reads as Excel shows it, and its hidden sheet is reported but never shared", async () => {
  const assistant = new Assistant(client);
  const id = await assistant.upload("finance.xlsx", workbook());
  const { text, receipt } = await assistant.call("tp_get_document", { id });
  assert.match(text, /First half.*00042.*12\.5%.*1,234\.50/s);
  assert.match(receipt.join(), /hidden: .*Salaries/);
  const { share_url } = await assistant.call("tp_share_document", { id, mode: "link", confirm: true });
  const shared = String(await download(share_url));
  assert.match(shared, /12\.5%/);
  assert.doesNotMatch(text + shared, /Director|Salaries/);
});

test("release notes go out in four formats and by a week-long link, and only with consent", async () => {
  const assistant = new Assistant(client);
  const markdown = `# Release 2\n\n1. Renamed \`max_retry_count\`\n   - See user_id_v2\n2. Faster\n\n![Chart](${DOT})`;
  const { id } = await assistant.call("tp_save_document", { markdown, name: "Release 2" });
  const lists = { confluence: /<ol>.*<ul>.*<\/ol>/s, jira: /^#\* See/m, slack: /^2\. Faster/m };
  for (const [to, list] of Object.entries(lists)) {
    const { text } = await assistant.call("tp_convert_from_markdown", { id, to });
    assert.match(text, list);
    assert.match(text.replaceAll("\\", ""), /max_retry_count.*user_id_v2/s);
  }
  const input = await download((await assistant.call("tp_convert_from_markdown", { id, to: "pdf" })).download_url);
  assert.match(String(execFileSync("pdftotext", ["-layout", "-", "-"], { input })), /1\.\s+Renamed max_retry_count/);

  const week = { id, mode: "link", expires_in_days: 7 };
  assert.match(await assistant.refusal("tp_share_document", week), /confirm: true/);
  const sharing = async () => (await user.request.get(`/api/v1/documents/${id}/share`)).json();
  assert.equal((await sharing()).mode, "private");
  const { share_url } = await assistant.call("tp_share_document", { ...week, confirm: true });
  assert.equal(Math.round((Date.parse((await sharing()).expires_at) - Date.now()) / 86_400_000), 7);
  const picture = new URL(/src="([^"]*images\/[^"]+)"/.exec(String(await download(share_url)))?.[1] ?? "", share_url)
    .href;
  assert.match(picture, /\.png$/);
  await download(picture);
  await assistant.call("tp_share_document", { id, mode: "private" });
  for (const address of [share_url, picture]) assert.equal((await fetch(address)).status, 404);

  const named = { id, mode: "people", emails: ["bo@example.com"], confirm: true };
  const { approvals } = await assistant.call("tp_share_document", named);
  assert.deepEqual((await sharing()).emails, []);
  await user.goto(approvals[0]);
  await user.locator("button[value=approve]").click();
  await user.locator("button[value=approve]").waitFor({ state: "detached" });
  assert.deepEqual((await sharing()).emails, ["bo@example.com"]);
  assert.match(await assistant.refusal("tp_convert_to_markdown", { url: `${site.origin}/notes` }), /\/approvals\//);
  assert.deepEqual(site.fetched, []);
});

test("one fact of an 872-page handbook is found and changed in a few small calls", async (t) => {
  const assistant = new Assistant(client);
  const file = readFileSync(join(setting("TP_CORPUS"), "docx/unstructured-handbook-872p.docx"));
  const id = await assistant.upload("handbook.docx", file);
  const { revision } = await assistant.call("tp_get_document", { id });
  const { text } = await assistant.call("tp_get_document", { id, find: "when must a judgment be recorded" });
  const sentence = "the judgment was properly recorded at least 90 days prior to the filing.";
  const passage = text.split(/\n\n(?=\[)/).find((/** @type {string} */ passage) => passage.includes(sentence));
  t.diagnostic(`found in ${assistant.calls} calls and ${assistant.characters} characters`);
  assert.ok(passage && assistant.characters <= 12_000, text);

  // The file holds its text four times over, so the edit names the section.
  const section = /^\[section (\d+)/.exec(passage)?.[1];
  assistant.characters = 0;
  const edits = [{ find: sentence, replace: sentence.replace("90", "60") }];
  const { message } = await assistant.call("tp_update_document", { id, revision, section, edits });
  t.diagnostic(`changed in ${assistant.characters} characters, the answer included`);
  assert.match(message, /\[-90-\]\{\+60\+\}/);
  assert.ok(assistant.characters < 1000);
});

test("the user is asked where the client can ask", async () => {
  const asking = await connect(endpoint, token, { elicitation: { form: {} } });
  /** @type {("accept" | "decline")[]} */
  const answers = ["decline", "accept"];
  asking.setRequestHandler("elicitation/create", async ({ params }) => {
    assert.match(params.message, /anyone with the link/);
    return { action: answers.shift() ?? "cancel", content: {} };
  });
  const assistant = new Assistant(asking);
  const document = { markdown: "# Open letter", share: "link" };
  assert.match(await assistant.refusal("tp_save_document", document), /said no/);
  assert.equal((await assistant.call("tp_save_document", document)).share_mode, "link");
});
