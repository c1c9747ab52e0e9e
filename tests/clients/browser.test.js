// What only a browser shows: whether Connect gets past the page's own policies, and back to the assistant.

import assert from "node:assert/strict";
import http from "node:http";
import { test } from "node:test";
import { connectButton, newPage, submitCredentials } from "./support/browser.js";
import { authorizeUrl, exchange, register } from "./support/flow.js";
import { callback, listen } from "./support/loopback.js";
import { EMAIL, serve } from "./support/textport.js";

const { origin } = await serve();

/**
 * @param {string} redirect
 * @param {Parameters<typeof newPage>[0]} [options]
 */
async function consentPage(redirect, options) {
  const page = await newPage(options);
  await page.goto(authorizeUrl(origin, await register(origin, redirect), redirect));
  await submitCredentials(page);
  await connectButton(page).waitFor();
  return page;
}

test("the printed link makes the first account, once", async () => {
  const fresh = await serve({ account: false });
  const page = await newPage();
  await page.goto(fresh.printed);
  await submitCredentials(page);
  assert.equal(await page.textContent("#address"), fresh.endpoint);
  assert.equal((await page.goto(fresh.printed))?.status(), 410);
});

test("rule 7: the form keeps its Origin and reaches the assistant, without scripts", async () => {
  const assistant = await callback();
  const page = await consentPage(assistant.url, { javaScriptEnabled: false });
  const policy = (await page.reload())?.headers()["content-security-policy"] ?? "";
  assert.equal(/form-action [^;]*/.exec(policy)?.[0], `form-action 'self' ${assistant.url}`);
  assert.equal(await page.getByText(EMAIL).count(), 1);

  const post = page.waitForRequest((request) => request.method() === "POST");
  await page.check("[name=read_only]");
  await connectButton(page).click();
  assert.equal((await (await post).allHeaders()).origin, origin);
  assert.equal((await exchange(origin, await assistant.arrival)).scope, "documents:read");
});

test("rule 7: the way back survives a callback that redirects onward", async () => {
  const onward = await callback();
  const assistant = await callback(onward.url);
  const page = await consentPage(assistant.url);
  await connectButton(page).click();
  await page.waitForURL(onward.url);
  await exchange(origin, await assistant.arrival);
});

test("rule 7: the way back leads to an app's scheme, by itself and by a link", async () => {
  const page = await consentPage("example-app://oauth/callback");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Page.enable");
  /** @type {Promise<string>} */
  const handedOver = new Promise((resolve) => {
    devtools.on("Page.frameRequestedNavigation", ({ url }) => url.startsWith("example-app:") && resolve(url));
  });
  await connectButton(page).click();
  const address = await handedOver;
  assert.equal(await page.getAttribute("main a", "href"), address);
  await exchange(origin, new URL(address).searchParams);
});

test("Cancel tells the assistant so", async () => {
  const assistant = await callback();
  const page = await consentPage(assistant.url);
  await page.getByRole("button", { name: "Cancel" }).click();
  const answer = await assistant.arrival;
  assert.deepEqual([answer.get("error"), answer.get("code")], ["access_denied", null]);
});

test("rule 6: another site's form approves nothing, even with the page's secret", async () => {
  const page = await consentPage((await callback()).url);
  const form = `<form method="post" action="${origin}/api/oauth/authorize">
    <input name="form" value="${await page.inputValue("[name=form]")}">
    <button name="decision" value="connect">Connect</button></form>`;
  // Another port is the same site to a cookie, so the browser does send it.
  const other = http.createServer((_, response) => response.setHeader("content-type", "text/html").end(form));
  await page.goto(`http://127.0.0.1:${await listen(other)}/`);
  const answer = page.waitForResponse(`${origin}/api/oauth/authorize`);
  await connectButton(page).click();
  assert.equal((await answer).status(), 403);
});
