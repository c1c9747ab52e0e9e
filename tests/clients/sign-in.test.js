// Single sign-on at a real OpenID provider, and mail through a real SMTP server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectButton, newPage, submitCredentials } from "./support/browser.js";
import { authorizeUrl, exchange, register } from "./support/flow.js";
import { callback } from "./support/loopback.js";
import { mailServer, SMTP_PASSWORD } from "./support/mail.js";
import { CLIENT_SECRET, openIdProvider } from "./support/provider.js";
import { proxy } from "./support/proxy.js";
import { EMAIL, PASSWORD, serve, temporaryFolder } from "./support/textport.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Two nodes on one database, which take requests in turn.
 * @param {Awaited<ReturnType<typeof proxy>>} front
 * @param {string[]} flags
 * @param {Record<string, string>} [settings]
 */
async function site(front, flags, settings) {
  const env = { ...settings, TP_DATA: temporaryFolder(), TP_PUBLIC_URL: front.origin };
  const nodes = [await serve({ flags, env }), await serve({ flags, env, addUser: false })];
  front.nodes.push(...nodes.map((node) => node.listening));
  return () => nodes.map((node) => node.log()).join("");
}

/**
 * @param {Page} page
 * @param {string} email nothing, to cancel
 */
async function signInAtProvider(page, email) {
  await page.getByRole("link", { name: "Sign in with Staff" }).click();
  await page.fill("[name=login]", email);
  await page.press("[name=login]", "Enter");
}

/**
 * @param {Page} page
 * @param {string} origin
 * @param {string} email
 */
async function invite(page, origin, email) {
  await page.goto(`${origin}/admin`);
  await page.fill("[action='/admin/invite'] [name=email]", email);
  await page.press("[action='/admin/invite'] [name=email]", "Enter");
  return page.textContent("#delivery");
}

/** @param {string} origin */
async function owner(origin) {
  const page = await newPage();
  await page.goto(`${origin}/account`);
  await submitCredentials(page);
  await page.waitForURL(`${origin}/account`);
  return page;
}

/** @param {string} link */
async function choosePassword(link) {
  const page = await newPage();
  await page.goto(link);
  await page.fill("[name=password]", PASSWORD);
  await page.press("[name=password]", "Enter");
  await page.waitForURL(new URL("/", link).href);
  return page;
}

test("single sign-on replaces passwords and leads back into Connect, across two nodes", async () => {
  const front = await proxy();
  const { origin } = front;
  const smtp = await mailServer();
  const log = await site(front, [...(await openIdProvider(origin)), "--no-passwords"], smtp.env);
  const assistant = await callback();
  const page = await newPage();
  await page.goto(authorizeUrl(origin, await register(origin, assistant.url), assistant.url));
  assert.equal(await page.locator("[type=password]").count(), 0);

  await signInAtProvider(page, "");
  await page.getByText("cancelled or refused").waitFor();
  await page.getByRole("link", { name: "Sign in", exact: true }).click();
  await signInAtProvider(page, EMAIL);
  await connectButton(page).click();
  assert.match((await exchange(origin, await assistant.arrival)).scope, /documents:write/);
  await page.waitForURL(`${assistant.url}?*`);

  for (const [email, words] of [
    ["stranger@example.com", "There is no account for stranger@example.com"],
    ["unverified@example.com", "no verified e-mail address"],
  ]) {
    const visitor = await newPage({ javaScriptEnabled: false });
    await visitor.goto(`${origin}/sign-in`);
    await signInAtProvider(visitor, email);
    await visitor.getByText(words).waitFor();
  }

  await invite(page, origin, "colleague@example.com");
  const colleague = await newPage();
  await colleague.goto((await smtp.next()).link);
  await signInAtProvider(colleague, "colleague@example.com");
  await colleague.waitForURL(`${origin}/`);
  await colleague.goto(`${origin}/account`);
  await colleague.getByText("Signed in as colleague@example.com").waitFor();
  for (const secret of [CLIENT_SECRET, SMTP_PASSWORD, "eyJ"]) assert.ok(!log().includes(secret), secret);
});

test("invitations, notices, registration and resets arrive by mail, once each", async () => {
  const front = await proxy();
  const { origin } = front;
  const smtp = await mailServer();
  const log = await site(front, ["--open-registration"], smtp.env);
  const admin = await owner(origin);
  assert.equal(await invite(admin, origin, "reader@example.com"), "It was mailed to reader@example.com.");
  const invitation = await smtp.next();
  const reader = await choosePassword(invitation.link);

  const name = "Größe & 日本語 <b>";
  const saved = await admin.request.post(`${origin}/api/v1/documents`, { data: { name, markdown: "The text" } });
  const share = `${origin}/api/v1/documents/${(await saved.json()).document.id}/share`;
  await admin.request.put(share, { data: { mode: "people", emails: ["reader@example.com"] } });
  const notice = await smtp.next();
  assert.deepEqual([notice.recipients, notice.html], [["reader@example.com"], undefined]);
  assert.ok(notice.subject?.includes(name), notice.subject);
  await reader.goto(notice.link);
  await reader.getByText("The text").waitFor();

  for (const [link, email] of [
    ["Konto anlegen", "newcomer@example.com"],
    ["Passwort vergessen?", EMAIL],
  ]) {
    const page = await newPage({ locale: "de" });
    await page.goto(`${origin}/sign-in`);
    await page.getByRole("link", { name: link }).click();
    await page.getByRole("heading", { name: link }).waitFor();
    await page.fill("[name=email]", email);
    await page.getByRole("button", { name: "Link senden" }).click();
    const mail = await smtp.next();
    assert.deepEqual(mail.recipients, [email]);
    assert.match(mail.text ?? "", /nicht angefordert/);
    await choosePassword(mail.link);
    assert.ok(!log().includes(new URL(mail.link).pathname));
  }
});

test("no mail goes to a server whose certificate is not trusted", async () => {
  const front = await proxy();
  const { SSL_CERT_FILE: _, ...untrusting } = (await mailServer()).env;
  await site(front, [], untrusting);
  const outcome = await invite(await owner(front.origin), front.origin, "reader@example.com");
  assert.match(outcome ?? "", /could not be mailed.*certificate/);
});
