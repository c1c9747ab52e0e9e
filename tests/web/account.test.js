// The account's pages, overseeing an assistant, and administration.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectButton } from "../clients/support/browser.js";
import { authorizeUrl, exchange, register } from "../clients/support/flow.js";
import { callback } from "../clients/support/loopback.js";
import { PASSWORD, serve } from "../clients/support/textport.js";
import { corpus, downloadOf, inspect, MARKUP, owner, press, save, sees, visitor } from "./support.js";

const receiver = await callback();
const { origin } = await serve({ flags: ["--allow-fetch", new URL(receiver.url).host] });
const page = await owner(origin, { refusals: [403, 404] });

test("the language is the browser's until it is changed, and so is the theme", async () => {
  const german = await visitor(origin, { locale: "de-DE" });
  await german.goto("/sign-in");
  await sees(german, "Anmelden");
  await inspect(german, "sign-in");
  await german.getByRole("button", { name: "English" }).click();
  await sees(german, "Sign in");

  const signedIn = await owner(origin, { locale: "de-DE" });
  await signedIn.goto("/account");
  await inspect(signedIn, "account-german");
  await press(signedIn, "Dunkel");
  await signedIn.locator("[data-theme=dark]").waitFor();
  await page.goto("/account");
  await press(page, "End");
  await sees(page, "That browser is signed out.");
  await signedIn.reload();
  await signedIn.waitForURL(/sign-in/);
});

test("keys, webhooks and the Word template are added and removed", async () => {
  await page.goto("/account/keys");
  await page.fill("[name=name]", MARKUP);
  await press(page, "Create key");
  assert.match(await page.innerText("#new-key"), /^tp_live_/);
  await inspect(page, "keys");
  await press(page, "Revoke", "Revoke");
  await sees(page, "You have no key yet.");

  await press(page, "Webhooks");
  await page.fill("[name=url]", receiver.url);
  await press(page, "Add webhook");
  assert.match(await page.innerText("#new-secret"), /^whsec_/);
  await inspect(page, "webhooks");
  await press(page, "Remove", "Remove");
  await sees(page, "You have no webhook yet.");

  await press(page, "Word template");
  await page.setInputFiles(".drop input", corpus("docx/docling-word_sample.docx"));
  await sees(page, "docling-word_sample.docx");
  await inspect(page, "word-template");
  await press(page, "Remove");
  await sees(page, "Removed.");
});

test("an assistant's requests are decided, and its changes undone", async () => {
  const assistant = await callback();
  await page.goto(authorizeUrl(origin, await register(origin, assistant.url, MARKUP), assistant.url));
  await inspect(page, "consent");
  await connectButton(page).click();
  const headers = { authorization: `Bearer ${(await exchange(origin, await assistant.arrival)).access_token}` };
  await page.waitForURL(/callback/);
  /** @type {(method: string, path: string, body?: object) => Promise<Response>} */
  const call = (method, path, body) =>
    fetch(`${origin}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  const { id } = (await (await call("POST", `documents?${new URLSearchParams({ name: MARKUP })}`, {})).json()).document;
  await call("PUT", `documents/${id}/share?confirm=true`, { mode: "people", emails: ["ann@example.com"] });
  const fetching = () => call("POST", `convert?${new URLSearchParams({ url: receiver.url })}`);
  const { approval } = await (await fetching()).json();

  await page.goto("/account/connector");
  await press(page, "Claude Code");
  await inspect(page, "connector");
  await page.goto(approval.url);
  await inspect(page, "approval-fetch");
  await press(page, "Always allow this host");
  await sees(page, "Tell your assistant to try again.");
  assert.equal((await fetching()).status, 200);

  await page.goto(`/documents/${id}`);
  await press(page, "Shared");
  await sees(page, "asks to share with new readers");
  await press(page, "Review");
  await sees(page, "ann@example.com");
  await inspect(page, "approval");
  await press(page, "Decline");
  await sees(page, "You declined this.");
  await press(page, "MCP connector", "Remove");
  await sees(page, "An assistant asks you before it fetches");
  await press(page, "Disconnect");
  await sees(page, "You disconnected it.");
  await press(page, "Changes");
  await sees(page, "Changed who can read");
  await inspect(page, "changes");
  await press(page, "Undo all", "Undo all");
  await sees(page, "Undone.");
  assert.equal((await page.request.get(`/api/v1/documents/${id}`)).status(), 404);
});

test("someone is invited, read to, limited and taken down, and leaves", async () => {
  await page.goto("/admin");
  await page.fill("[name=email]", "ann@example.com");
  await press(page, "Create link");
  const invitation = await page.innerText("#new-link");
  await inspect(page, "admin");
  const ann = await visitor(origin, { refusals: [403, 410] });
  await ann.goto(invitation);
  await inspect(ann, "welcome");
  await ann.fill("[name=password]", PASSWORD);
  await press(ann, "Save and sign in");
  await ann.waitForURL("/");
  await ann.goto(invitation);
  await inspect(ann, "refusal");

  const data = { mode: "people", emails: ["ann@example.com"] };
  await page.request.put(`/api/v1/documents/${await save(page, `${MARKUP}.md`, "Hello")}/share`, { data });
  await ann.goto("/shared");
  await sees(ann, MARKUP);
  await inspect(ann, "shared-with-me");

  const hers = `/api/v1/documents/${await save(ann, "Hers.md", "Hello")}/share`;
  const { url } = await (await ann.request.put(hers, { data: { mode: "link" } })).json();
  await page.fill("[name=address]", url);
  await press(page, "Take down", "Take down");
  await sees(page, "The page is down.");
  await page.fill("[name=megabytes]", "5");
  await press(page, "Save");
  await sees(page, /\/ 5\sMB/);
  await press(page, "Create reset link");
  await page.locator("#new-link").waitFor();
  await inspect(page, "admin-account");

  await ann.goto("/account");
  await ann.fill("[name=password]", "not the password");
  await ann.fill("[name=new_password]", "another password");
  await press(ann, "Change password");
  await sees(ann, "That is not your current password.");
  await inspect(ann, "account");
  await ann.fill("[name=password]", PASSWORD);
  await press(ann, "Change password");
  await sees(ann, "Your password is changed");
  assert.ok((await downloadOf(ann, () => press(ann, "Download"))).bytes.includes("Hers.md"));
  await press(ann, "Delete");
  await ann.fill("dialog [name=email]", "ann@example.com");
  await ann.fill("dialog [name=password]", "another password");
  await inspect(ann, "account-delete");
  await ann.evaluate(() => localStorage.setItem("draft", "[]"));
  await press(ann, "Delete for good");
  await sees(ann, "The account is deleted.");
  assert.equal(await ann.evaluate(() => localStorage.length), 0);
});
