// The user's side, in Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { EMAIL, PASSWORD } from "./textport.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

/**
 * A page with no cookies. A policy violation on it fails the test.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(options) {
  const page = await browser.newPage({ locale: "en", ...options });
  /** @type {string[]} */
  const violations = [];
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) violations.push(message.text());
  });
  after(async () => {
    // Chromium can lose a request to close a page that is just changing its address.
    await Promise.race([page.close(), setTimeout(2000, undefined, { ref: false })]);
    assert.deepEqual(violations, []);
  });
  return page;
}

/** @param {Page} page */
export async function submitCredentials(page) {
  await page.fill("[name=email]", EMAIL);
  await page.fill("[name=password]", PASSWORD);
  await page.press("[name=password]", "Enter");
}

/** @param {Page} page */
export function connectButton(page) {
  return page.getByRole("button", { name: "Connect", exact: true });
}

/**
 * Follows an assistant's link, signs in and presses Connect.
 * @param {string | URL} address
 */
export async function approve(address) {
  const page = await newPage();
  await page.goto(String(address));
  await submitCredentials(page);
  await connectButton(page).click();
}
