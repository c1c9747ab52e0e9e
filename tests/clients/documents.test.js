// Clients that identify themselves by a metadata document.

import assert from "node:assert/strict";
import { test } from "node:test";
import { authorizeUrl } from "./support/flow.js";
import { publisher } from "./support/loopback.js";
import { serve, temporaryFolder } from "./support/textport.js";

const { origin: site, documents, fetched, flags } = await publisher(temporaryFolder());
const server = await serve({ flags });
const REDIRECT = "https://assistant.example.com/callback";

/**
 * @param {string} name
 * @param {object} [fields]
 * @param {import("node:http").OutgoingHttpHeaders} [headers]
 */
function publish(name, fields = {}, headers = {}) {
  const id = `${site}/${name}.json`;
  documents.set(id, { headers, body: { client_id: id, client_name: name, redirect_uris: [REDIRECT], ...fields } });
  return id;
}

/**
 * Whether a visitor is led on to sign-in.
 * @param {string} id
 */
async function isAccepted(id, redirect = REDIRECT, { origin } = server) {
  const response = await fetch(authorizeUrl(origin, id, redirect), { redirect: "manual" });
  assert.ok([303, 400].includes(response.status));
  return response.headers.get("location")?.startsWith("/sign-in") ?? false;
}

test("documents shaped like the hosted assistants' are accepted", async () => {
  const claude = { grant_types: ["authorization_code", "urn:ietf:params:oauth:grant-type:jwt-bearer"] };
  const chatgpt = {
    token_endpoint_auth_method: "private_key_jwt",
    token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
  };
  assert.ok(await isAccepted(publish("claude", claude)));
  assert.ok(await isAccepted(publish("chatgpt", chatgpt)));
  const code = publish("claude-code", { redirect_uris: ["http://localhost/callback"] });
  assert.ok(await isAccepted(code, "http://localhost:51234/callback"));
});

test("a document must name itself, have a name, list the redirect, and be small", async () => {
  const faults = [
    { client_id: `${site}/another.json` },
    { client_name: undefined },
    { redirect_uris: ["https://assistant.example.com/elsewhere"] },
    { padding: "x".repeat(100_000) },
  ];
  for (const [number, fault] of faults.entries()) {
    assert.equal(await isAccepted(publish(`faulty-${number}`, fault)), false, Object.keys(fault)[0]);
  }
});

test("a redirect to the document is not followed", async () => {
  const moved = `${site}/moved.json`;
  const target = publish("target", { client_id: moved });
  documents.set(moved, { status: 302, headers: { location: target }, body: {} });
  assert.equal(await isAccepted(moved), false);
  assert.ok(!fetched.includes(target));
});

test("a document is cached as its headers say", async () => {
  for (const [header, fetches] of Object.entries({ "max-age=600": 1, "no-store": 2 })) {
    const id = publish(`cached-${fetches}`, {}, { "cache-control": header });
    assert.ok((await isAccepted(id)) && (await isAccepted(id)));
    assert.equal(fetched.filter((address) => address === id).length, fetches);
  }
});

test("the last good copy stands in for a document that is blocked, not for one that is gone", async () => {
  const id = publish("blocked", {}, { "cache-control": "no-store" });
  assert.ok(await isAccepted(id));
  documents.set(id, { status: 403, body: {} });
  assert.ok(await isAccepted(id));
  documents.delete(id);
  assert.equal(await isAccepted(id), false);
  documents.set(id, { status: 403, body: {} });
  assert.equal(await isAccepted(id), false);
});

test("by default a document on loopback is not fetched", async () => {
  const id = publish("private");
  assert.equal(await isAccepted(id, REDIRECT, await serve()), false);
  assert.ok(!fetched.includes(id));
});
