// An assistant that is connected through an official SDK, and the account's owner beside it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { approve, newPage, submitCredentials } from "./browser.js";
import { authorizeUrl, exchange, register } from "./flow.js";
import { callback } from "./loopback.js";

export const IDENTITY = { name: "Test assistant", version: "1" };
const MOST_CHARACTERS = 24_000;

/** @param {string} origin */
export async function accessToken(origin) {
  const { url, arrival } = await callback();
  await approve(authorizeUrl(origin, await register(origin, url), url));
  return (await exchange(origin, await arrival)).access_token;
}

/**
 * @param {string} endpoint
 * @param {string} token
 * @param {import("@modelcontextprotocol/client").ClientCapabilities} [capabilities]
 */
export async function connect(endpoint, token, capabilities) {
  const client = new Client(IDENTITY, { capabilities, versionNegotiation: { mode: "auto" } });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(endpoint), { requestInit }));
  after(() => client.close());
  // From now on the SDK checks each answer against its tool's output schema.
  await client.listTools();
  return client;
}

/** Calls tools, and counts what a model would have to write and read. */
export class Assistant {
  calls = 0;
  characters = 0;

  /** @param {{callTool(params: {name: string, arguments: Record<string, unknown>}): Promise<any>}} client */
  constructor(client) {
    this.client = client;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   */
  async #send(name, args) {
    const result = await this.client.callTool({ name, arguments: args });
    const text = result.content.map((/** @type {{text?: string}} */ block) => block.text).join("\n");
    // A client shows a model one form or the other.
    const read = Math.max(text.length, JSON.stringify(result.structuredContent ?? {}).length);
    assert.ok(read <= MOST_CHARACTERS, `${name} answered with ${read} characters`);
    this.calls += 1;
    this.characters += JSON.stringify(args).length + read;
    return { ...result, text };
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @returns {Promise<Record<string, any>>}
   */
  async call(name, args) {
    const result = await this.#send(name, args);
    assert.ok(!result.isError, result.text);
    return result.structuredContent;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @returns {Promise<string>}
   */
  async refusal(name, args) {
    const result = await this.#send(name, args);
    assert.ok(result.isError, result.text);
    return result.text;
  }

  /**
   * As from a sandbox. Returns the document's id, and starts the counts again.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  async upload(name, bytes) {
    const { id, upload_url } = await this.call("tp_request_upload", { name });
    const response = await fetch(upload_url, { method: "PUT", body: Buffer.from(bytes) });
    assert.equal(response.status, 201, await response.text());
    this.calls = this.characters = 0;
    return String(id);
  }
}

/**
 * A signed-in browser.
 * @param {string} origin
 */
export async function owner(origin) {
  const page = await newPage({ baseURL: origin, extraHTTPHeaders: { origin } });
  await page.goto("/sign-in");
  await submitCredentials(page);
  await page.waitForURL((url) => url.pathname !== "/sign-in");
  return page;
}

/** @param {string} url */
export async function download(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200);
  return Buffer.from(await response.arrayBuffer());
}
