// The MCP conformance suite: its authorization scenarios, and the server scenarios that need none of its own tools.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { approve } from "./support/browser.js";
import { authorizeUrl, exchange, register } from "./support/flow.js";
import { callback, listen } from "./support/loopback.js";
import { serve, temporaryFolder } from "./support/textport.js";

const SERVER_SCENARIOS = [
  "server-initialize",
  "server-stateless",
  "ping",
  "tools-list",
  "resources-list",
  "sep-2164-resource-not-found",
  "http-header-validation",
  "dns-rebinding-protection",
  "caching",
];

/** These call tools that only the suite's own example server has. */
const NEED_FIXTURE_TOOLS = [
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
];

/** @typedef {{id: string, status: string, details?: {error?: {code?: number}}}} Check */

/** @param {Check} check */
function isFault({ id, status, details }) {
  // The caching scenario also asks for lists that a server is free not to offer.
  const notOffered = /^sep-2549-prompts-/.test(id) && details?.error?.code === -32601;
  return /FAILURE|WARNING/.test(status) && !notOffered && !NEED_FIXTURE_TOOLS.includes(id);
}

const { origin, endpoint } = await serve();

/**
 * Runs the suite, approving whenever it asks for a browser, and requires its checks to pass.
 * @param {import("node:test").TestContext} t
 * @param {string[]} options
 */
async function conform(t, options) {
  const results = temporaryFolder();
  const program = join(import.meta.dirname, "node_modules/.bin/conformance");
  const suite = spawn(program, [...options, "-o", results], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => suite.kill());
  for await (const line of createInterface(suite.stdout)) {
    const [address] = /^\s*http:\S+\/authorize\?\S+/.exec(line) ?? [];
    if (address) await approve(address.trim());
  }
  const files = readdirSync(results, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith("checks.json"),
  );
  /** @type {Check[]} */
  const checks = files.flatMap((name) => JSON.parse(readFileSync(join(results, name), "utf8")));
  assert.deepEqual(checks.filter(isFault), []);
  const passed = checks.filter(({ status }) => status === "SUCCESS").map(({ id }) => id);
  assert.notEqual(passed.length, 0);
  t.diagnostic(`${passed.length} checks passed`);
  return passed;
}

test("authorization scenarios", async (t) => {
  const probe = http.createServer();
  const port = await listen(probe);
  await once(probe.close(), "close");
  const client = await register(origin, `http://127.0.0.1:${port}/callback`);
  const options = ["--url", origin, "--client-id", client, "--resource", endpoint, "-p", String(port)];
  assert.ok((await conform(t, ["authorization", ...options])).includes("authorization-code-grant"));
});

test("server scenarios", async (t) => {
  const assistant = await callback();
  await approve(authorizeUrl(origin, await register(origin, assistant.url), assistant.url));
  const { access_token } = await exchange(origin, await assistant.arrival);

  // The suite cannot send a token, so this proxy adds one. Any host but its own goes through untouched.
  const proxy = http.createServer((request, response) => {
    const host = request.headers.host === proxyHost ? new URL(origin).host : request.headers.host;
    const headers = { ...request.headers, host, authorization: `Bearer ${access_token}` };
    const onward = http.request(endpoint, { method: request.method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    request.pipe(onward.on("error", () => response.destroy()));
  });
  const proxyHost = `127.0.0.1:${await listen(proxy)}`;

  for (const scenario of SERVER_SCENARIOS) {
    await t.test(scenario, async (t) => {
      await conform(t, ["server", "--url", `http://${proxyHost}/api/mcp`, "--scenario", scenario]);
    });
  }
});
