// A visitor to the app, and the checks that every screen has to pass.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { seriousViolations } from "../clients/support/accessibility.js";
import { newPage, submitCredentials } from "../clients/support/browser.js";
import { setting } from "../clients/support/textport.js";

/** @typedef {import("../clients/support/browser.js").Page} Page */

/** Goes into every name and text. `inspect` fails if it ever becomes an element. */
export const MARKUP = `<i class=injected>"'&amp;`;

const [PHONE, DESKTOP] = [
  { width: 375, height: 760 },
  { width: 1280, height: 800 },
];
const ASSETS = new URL("../../crates/server/assets/", import.meta.url);

/**
 * They fail the file at its end, so that one run finds them all.
 * @type {string[]}
 */
const faults = [];
process.once("exit", () => {
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
});

/** @param {string} path */
export function corpus(path) {
  return join(setting("TP_CORPUS"), path);
}

/**
 * A page on which an error in the console fails the test, unless it reports one of the `refusals`.
 * @param {string} origin
 * @param {{refusals?: number[], locale?: string}} options
 */
export async function visitor(origin, { refusals = [], locale = "en-GB" } = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await newPage({ baseURL: origin, viewport: DESKTOP, locale, permissions });
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => {
    const isExpected = refusals.some((status) => message.text().includes(`a status of ${status}`));
    if (message.type() === "error" && !isExpected) faults.push(`${message.text()} ${message.location().url}`);
  });
  if (process.env.TP_LIVE_ASSETS) await serveAssetsFromDisk(page);
  return page;
}

/** @param {Page} page */
async function serveAssetsFromDisk(page) {
  await page.route("**/assets/*/style.css", (route) => {
    const files = readdirSync(new URL("styles", ASSETS)).map((name) => new URL(`styles/${name}`, ASSETS));
    return route.fulfill({ contentType: "text/css", body: Buffer.concat(files.map((file) => readFileSync(file))) });
  });
  await page.route("**/assets/*/scripts/*", (route, request) =>
    route.fulfill({ path: new URL(`scripts/${request.url().split("/").pop()}`, ASSETS).pathname }),
  );
}

/** @type {typeof visitor} */
export async function owner(origin, options) {
  const page = await visitor(origin, options);
  await page.goto("/sign-in");
  await submitCredentials(page);
  await page.waitForURL("/");
  return page;
}

/**
 * Checks the screen as it is now, on a phone and a desktop, light and dark. TP_SCREENSHOTS names a folder for pictures.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  await page.waitForLoadState();
  if ((await page.locator(".injected").count()) > 0) faults.push(`${name} shows text as markup`);
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      const variant = `${name}-${viewport.width}-${colorScheme}`;
      await page.emulateMedia({ colorScheme });
      const folder = process.env.TP_SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${variant}.png`), caret: "initial" });
      // Each width and each set of colours is audited once.
      if ((viewport === PHONE) === (colorScheme === "dark")) {
        faults.push(...(await seriousViolations(page)).map((violation) => `${variant}: ${violation}`));
      }
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    if (width > viewport.width) faults.push(`${name} is ${width} pixels wide`);
  }
}

/**
 * Presses the button, link or menu of that name. With a dialog open, only its own count.
 * @param {Page} page
 * @param {...string} names
 */
export async function press(page, ...names) {
  for (const name of names) {
    const dialog = page.locator("dialog[open]").last();
    const within = (await dialog.count()) > 0 ? dialog : page.locator("main, #toasts");
    const label = JSON.stringify(name);
    const menu = within.locator(`summary:is([aria-label=${label}], :text-is(${label}), :has(:text-is(${label})))`);
    const [button, link] = /** @type {const} */ (["button", "link"]).map((role) =>
      within.getByRole(role, { name, exact: true }),
    );
    await button.or(link).or(menu).first().click();
  }
}

/**
 * Waits until the text is on the screen.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

/**
 * Saves a document over REST, and returns its id.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} data
 */
export async function save(page, name, data, folder_path = "") {
  const params = { name, ...(folder_path && { folder_path }) };
  const answer = await page.request.post("/api/v1/documents", { params, data });
  assert.equal(answer.status(), 201, await answer.text());
  return String((await answer.json()).document.id);
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
