// An assistant's side of OAuth, without an SDK.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";

const VERIFIER = "a-verifier-of-the-forty-three-characters-that-pkce-asks-for";

/**
 * Returns the client's id.
 * @param {string} origin
 * @param {string} redirect
 */
export async function register(origin, redirect, name = "Test assistant") {
  const body = JSON.stringify({ client_name: name, redirect_uris: [redirect] });
  const response = await fetch(`${origin}/api/oauth/register`, { method: "POST", body });
  assert.equal(response.status, 201);
  return String((await response.json()).client_id);
}

/**
 * @param {string} origin
 * @param {string} client_id
 * @param {string} redirect_uri
 */
export function authorizeUrl(origin, client_id, redirect_uri) {
  const code_challenge = createHash("sha256").update(VERIFIER).digest("base64url");
  const query = { response_type: "code", client_id, redirect_uri, code_challenge, code_challenge_method: "S256" };
  return `${origin}/api/oauth/authorize?${new URLSearchParams(query)}`;
}

/**
 * @param {string} origin
 * @param {URLSearchParams} answer the query that the browser came back with
 * @returns {Promise<{access_token: string, scope: string}>}
 */
export async function exchange(origin, answer) {
  const code = answer.get("code") ?? "";
  const body = new URLSearchParams({ grant_type: "authorization_code", code, code_verifier: VERIFIER });
  const response = await fetch(`${origin}/api/oauth/token`, { method: "POST", body });
  assert.equal(response.status, 200);
  return response.json();
}
