// A real OpenID provider on loopback.

import { generateKeyPairSync } from "node:crypto";
import http from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { listen } from "./loopback.js";

export const CLIENT_SECRET = "a secret with + and % in it";

/**
 * Signs in whoever types an address. One that starts with "unverified" is not verified.
 * `flags` make `tp serve` its client.
 * @param {string} client the origin that browsers are sent back to
 */
export async function openIdProvider(client) {
  const server = http.createServer();
  const port = await listen(server);
  // Another site than 127.0.0.1, so that the way back crosses sites as it does in real use.
  const issuer = `http://localhost:${port}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [
      { client_id: "textport", client_secret: CLIENT_SECRET, redirect_uris: [`${client}/sign-in/oidc/callback`] },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    // Its own pages load fonts from the internet.
    features: { devInteractions: { enabled: false } },
    renderError: (context, error) => {
      context.body = error;
    },
    findAccount: (_, email) => ({
      accountId: email,
      claims: () => ({ sub: email, email, email_verified: !email.startsWith("unverified") }),
    }),
  });
  const protocol = provider.callback();
  server.on("request", (request, response) =>
    request.url?.startsWith("/interaction/") ? interact(provider, request, response) : protocol(request, response),
  );
  const flags = ["--oidc-issuer", issuer, "--oidc-client-id", "textport", "--oidc-name", "Staff"];
  return [...flags, "--oidc-client-secret", CLIENT_SECRET, "--allow-fetch", `localhost:${port}`];
}

/**
 * @param {Provider} provider
 * @param {http.IncomingMessage} request
 * @param {http.ServerResponse} response
 */
async function interact(provider, request, response) {
  if (request.method === "GET") {
    response.setHeader("content-type", "text/html").end(`<form method="post"><input name="login"></form>`);
    return;
  }
  const accountId = new URLSearchParams(await text(request)).get("login");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "textport" });
  grant.addOIDCScope("openid email");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}
