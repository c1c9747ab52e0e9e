// The official SDKs connect through Chromium and call tools.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import * as second from "@modelcontextprotocol/client";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { approve, newPage } from "./support/browser.js";
import { callback, publisher } from "./support/loopback.js";
import { EMAIL, serve, setting, temporaryFolder } from "./support/textport.js";

const site = await publisher(temporaryFolder());
const server = await serve({ flags: site.flags });
const endpoint = new URL(server.endpoint);
const IDENTITY = { name: "Test assistant", version: "1" };

/**
 * What both SDKs need to go through OAuth, kept in memory.
 * @param {string} redirectUrl
 * @param {string} [clientMetadataUrl]
 */
function provider(redirectUrl, clientMetadataUrl) {
  const kept = new Map();
  /** @param {string} key */
  const keep = (key) => (/** @type {unknown} */ value) => void kept.set(key, value);
  return {
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: { client_name: IDENTITY.name, redirect_uris: [redirectUrl] },
    redirectToAuthorization: approve,
    clientInformation: () => kept.get("client"),
    saveClientInformation: keep("client"),
    tokens: () => kept.get("tokens"),
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.get("verifier"),
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.get("discovery"),
    saveDiscoveryState: keep("discovery"),
  };
}

/** @param {Record<string, unknown>} result */
function textOf(result) {
  const text = /** @type {{text: string}[]} */ (result.content).map((block) => block.text).join("\n");
  assert.ok(!result.isError, text);
  return text;
}

test("TypeScript SDK 1 registers, converts a real page, saves it and gets a link", async (t) => {
  const assistant = await callback();
  const authProvider = provider(assistant.url);
  const transport = () => new StreamableHTTPClientTransport(endpoint, { authProvider });
  const first = transport();
  await assert.rejects(new Client(IDENTITY).connect(first), UnauthorizedError);
  const code = (await assistant.arrival).get("code") ?? "";
  await first.finishAuth(code);
  const client = new Client(IDENTITY);
  await client.connect(transport());
  assert.equal(client.getServerVersion()?.icons?.length, 3);

  const source = readFileSync(join(setting("TP_CORPUS"), "html/readability-wikipedia.html"), "utf8");
  const converted = await client.callTool({ name: "tp_convert_to_markdown", arguments: { source, from: "html" } });
  assert.match(textOf(converted), /Mozilla/);
  const document = { markdown: source, from: "html", share: "link", confirm: true };
  const saved = textOf(await client.callTool({ name: "tp_save_document", arguments: document }));
  const page = await newPage();
  await page.goto(/http:\S+\/s\/[\w-]+/.exec(saved)?.[0] ?? assert.fail(saved));
  assert.equal(await page.getByRole("heading", { name: "History" }).count(), 1);

  const before = authProvider.tokens();
  await t.test("parallel calls after the token has run out keep the connection", async () => {
    authProvider.saveTokens({ ...before, access_token: "run-out" });
    const calls = Array.from({ length: 5 }, () => client.callTool({ name: "tp_usage", arguments: {} }));
    for (const result of await Promise.all(calls)) assert.ok(textOf(result).includes(EMAIL));
    assert.notEqual(authProvider.tokens().refresh_token, before.refresh_token);
  });

  await t.test("the most detailed log holds no secret and no document", async () => {
    const body = new URLSearchParams({ token: before.refresh_token });
    await fetch(`${server.origin}/api/oauth/revoke`, { method: "POST", body });
    await t.waitFor(() => assert.match(server.log(), /a connection ended/));
    for (const secret of [code, before.access_token, before.refresh_token, "Netscape"]) {
      assert.ok(!server.log().includes(secret), secret);
    }
  });
  await client.close();
});

test("TypeScript SDK 2 connects by metadata document and speaks 2026-07-28", async () => {
  const assistant = await callback();
  const id = `${site.origin}/client.json`;
  const authProvider = provider(assistant.url, id);
  site.documents.set(id, { body: { client_id: id, ...authProvider.clientMetadata } });
  const transport = () => new second.StreamableHTTPClientTransport(endpoint, { authProvider });
  const newClient = () => new second.Client(IDENTITY, { versionNegotiation: { mode: "auto" } });
  const first = transport();
  await assert.rejects(newClient().connect(first));
  await first.finishAuth(await assistant.arrival);
  const client = newClient();
  await client.connect(transport());

  assert.equal(authProvider.clientInformation().client_id, id);
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  assert.equal(client.getServerVersion()?.title, "Textport");
  assert.ok((await client.listTools()).tools.some((tool) => tool.name === "tp_usage"));
  assert.ok(textOf(await client.callTool({ name: "tp_usage", arguments: {} })).includes(EMAIL));
  await client.close();
});

test("the Python client connects and calls a tool", async (t) => {
  const assistant = await callback();
  const script = join(import.meta.dirname, "python_client.py");
  const python = spawn(setting("PYTHON"), [script, server.endpoint, assistant.url], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  t.after(() => python.kill());
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  await approve((await lines.next()).value);
  python.stdin.end(`${await assistant.arrival}\n`);
  assert.match(JSON.parse((await lines.next()).value), /^# Hello/);
});
