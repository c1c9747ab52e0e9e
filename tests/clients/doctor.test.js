// `tp doctor` and its panel, before a proxy that speaks TLS.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { newPage, submitCredentials } from "./support/browser.js";
import { certificate } from "./support/loopback.js";
import { proxy } from "./support/proxy.js";
import { serve, setting } from "./support/textport.js";

const { tls, file } = certificate();

/**
 * @param {string[]} args
 * @returns {Promise<{status: unknown, codes: string[]}>}
 */
function doctor(...args) {
  return new Promise((resolve) => {
    execFile(setting("TP"), ["doctor", "--json", ...args], { env: {} }, (error, output) => {
      const lines = output.trim().split("\n");
      resolve({ status: error?.code ?? 0, codes: lines.map((line) => JSON.parse(line).code) });
    });
  });
}

test("the command and the panel walk the same steps", async () => {
  const { origin, nodes } = await proxy(tls);
  const flags = ["--public-url", origin, "--trusted-proxy", "127.0.0.1", "--extra-ca", file];
  nodes.push((await serve({ flags: [...flags, "--allow-fetch", new URL(origin).host] })).listening);
  const codes = ["loopback", "open", "certificate", "trusted-proxy", "challenge", "discovery", "icons"];
  assert.deepEqual(await doctor(origin, "--extra-ca", file), { status: 0, codes });
  assert.deepEqual(await doctor(origin), { status: 1, codes: ["loopback", "open", "bad-tls"] });

  const page = await newPage({ ignoreHTTPSErrors: true });
  await page.goto(`${origin}/account/connector`);
  await submitCredentials(page);
  await page.getByRole("button", { name: "Check the connection" }).click();
  await page.waitForSelector("#findings");
  const rows = await page.locator("[data-finding]").all();
  assert.deepEqual(await Promise.all(rows.map((row) => row.getAttribute("data-finding"))), codes);
});

test("a forgotten --public-url is named", async () => {
  const { origin, nodes } = await proxy(tls);
  nodes.push((await serve()).listening);
  const { status, codes } = await doctor(origin, "--extra-ca", file);
  assert.deepEqual([status, codes.at(-1)], [1, "other-scheme-or-port"]);
});
