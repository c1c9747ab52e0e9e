// Servers that a test starts on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { after } from "node:test";
import { temporaryFolder } from "./textport.js";

/**
 * Listens on a free port until the test or file ends, and returns that port.
 * @param {http.Server} server
 */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/**
 * An assistant's callback. `arrival` is the query that the browser brings.
 * @param {string} [onward] where the callback redirects to
 */
export async function callback(onward) {
  /** @type {PromiseWithResolvers<URLSearchParams>} */
  const { promise: arrival, resolve } = Promise.withResolvers();
  const server = http.createServer((request, response) => {
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    if (url.pathname === "/callback") resolve(url.searchParams);
    response.writeHead(onward ? 302 : 200, onward ? { location: onward } : {}).end("Arrived");
  });
  return { url: `http://127.0.0.1:${await listen(server)}/callback`, arrival };
}

/** A self-signed certificate for 127.0.0.1, and the file that holds it. */
export function certificate(folder = temporaryFolder()) {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=loopback " +
    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  return { tls: { key: readFileSync(key), cert: readFileSync(cert) }, file: cert };
}

/**
 * Publishes a client's metadata document over HTTPS. `flags` let `tp serve` fetch it.
 * @param {string} folder holds the certificate
 */
export async function publisher(folder) {
  const { tls, file } = certificate(folder);
  /** @type {Map<string, {status?: number, headers?: http.OutgoingHttpHeaders, body: object}>} */
  const documents = new Map();
  /** @type {string[]} */
  const fetched = [];
  const server = https.createServer(tls, (request, response) => {
    const address = `https://${request.headers.host}${request.url}`;
    const document = documents.get(address) ?? { status: 404, body: {} };
    fetched.push(address);
    response.writeHead(document.status ?? 200, document.headers).end(JSON.stringify(document.body));
  });
  const host = `127.0.0.1:${await listen(server)}`;
  const flags = ["--allow-fetch", host, "--extra-ca", file];
  return { origin: `https://${host}`, documents, fetched, flags };
}
